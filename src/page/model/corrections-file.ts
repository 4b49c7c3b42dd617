import { stringify } from "csv-stringify/browser/esm/sync";
import { sectionList, type Character } from "../../cast.js";
import { Excerpts } from "../../corrections/excerpt.js";
import { countWhile } from "../../sorted.js";
import { nameKey, spansIn, type Span } from "./book.js";
import { isInCast, type Figure, type Story } from "./story.js";

const COLUMNS = ["name", "aliases", "pronouns", "class", "narrator", "is", "says"];
/** No quote is longer, in characters. */
const QUOTE_REACH = 20_000;

/**
 * All that the user has said, on this page and in the corrections that the book was resolved with. With `wholeCast`, the
 * people whom they have left as they are get rows too.
 */
export function correctionsOf(story: Story, wholeCast: boolean): Character[] {
  const { book, given } = story;
  const excerpts = given.size > 0 ? new Excerpts(book.text) : undefined;
  const write = ({ start, end }: Span): string[] => {
    const limit = book.sentenceEnds[countWhile(book.sentenceEnds, (sentenceEnd) => sentenceEnd <= start)]!;
    return [excerpts!.write(start, end, limit) ?? []].flat();
  };
  /** An earlier correction is dropped where the user has made a new one. */
  const stands = (written: string, isQuote: boolean): boolean =>
    !excerpts?.find(written).some((at) => {
      const around = spansIn(book.spans, isQuote ? at - QUOTE_REACH : at - 1, at + 1).filter(
        ({ kind, end }) => (kind === "quote") === isQuote && end > at,
      );
      return around.some((span) => given.has(span));
    });
  const excerptsOf = (figure: Figure, verb: "is" | "says"): string[] => [
    ...figure.rows.flatMap((row) => row[verb] ?? []).filter((written) => stands(written, verb === "says")),
    ...figure.spans.filter((span) => given.has(span) && (span.kind === "quote") === (verb === "says")).flatMap(write),
  ];

  const figures = [...story.figures.values()].sort((a, b) => b.mentions - a.mentions);
  const isSaid = ({ isEdited, rows }: Figure): boolean => isEdited || rows.length > 0;
  const taken = new Set<string>();
  const rows = figures.flatMap((figure): Character[] => {
    const { aliases, pronouns, isKnownByName, narrates } = figure;
    if (!isSaid(figure) && !(wholeCast && isInCast(figure) && !taken.has(nameKey(figure.name)))) return [];
    const wanted = isKnownByName || narrates || isOnlyIts(story, figure) ? figure.name : `${figure.name} (unnamed)`;
    let name = wanted;
    for (let use = 2; taken.has(nameKey(name)); use++) name = `${wanted} (${use})`;
    taken.add(nameKey(name));
    return [
      {
        name,
        aliases: name === wanted || !isKnownByName ? [...aliases] : [wanted, ...aliases],
        pronouns,
        class: figure.class,
        narrator: typeof narrates === "boolean" ? narrates : sectionList(narrates),
        is: excerptsOf(figure, "is"),
        says: excerptsOf(figure, "says"),
      },
    ];
  });
  const met = new Set(figures.flatMap((figure) => figure.rows.map(({ name }) => name)));
  return [...rows, ...book.corrections.filter(({ name }) => !met.has(name) && !taken.has(nameKey(name)))];
}

/** A row's name takes every mention that is worded so. It must not be a description that others have too, such as "the man". */
function isOnlyIts(story: Story, figure: Figure): boolean {
  return story.book.wordedAs(figure.name).every((span) => story.ownerOf(span) === figure);
}

/** The table that `--cast` reads: the characters, then a row for each single mention and quote. */
export function tableOf(characters: readonly Character[]): string {
  const rows = [
    ...characters.map(({ aliases = [], narrator, is: _is, says: _says, ...rest }) => ({
      ...rest,
      aliases: aliases.join("; "),
      narrator: narrator === true ? "yes" : narrator || "",
    })),
    ...characters.flatMap(({ name, file, is = [], says = [] }) => [
      ...is.map((excerpt) => ({ name, file, is: excerpt })),
      ...says.map((excerpt) => ({ name, file, says: excerpt })),
    ]),
  ];
  const columns = characters.some(({ file }) => file !== undefined) ? [...COLUMNS, "file"] : COLUMNS;
  // Excel reads a table as UTF-8 only if it has a byte order mark.
  return `\ufeff${stringify(rows, { header: true, columns, escape_formulas: true })}`;
}
