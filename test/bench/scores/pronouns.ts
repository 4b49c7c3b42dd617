import { readFileSync } from "node:fs";
import type { Engine } from "../../../src/engine.js";
import { byTokens, mentionsIn } from "../../../src/evaluation/corpus.js";
import type { CorefEvent } from "../../../src/events.js";
import type { AnnotatedDocument, AnnotatedMention } from "../../../src/input/annotated.js";
import { Readable } from "node:stream";
import { english } from "../../../src/language/en/lexicon.js";
import { kinship, Kinship, parseName } from "../../../src/merge/anchored/names.js";
import { settingsOf } from "../../../src/options.js";
import { Collector, mentionsInOrder } from "../../../src/output/collector.js";
import { Merges } from "../../../src/output/merges.js";
import { DEFAULT_MIN_SCORE, Rewriter } from "../../../src/output/rewrite/rewriter.js";
import { resolution } from "../../../src/pipeline.js";
import { compose } from "../../../src/streams.js";
import { corpus } from "../../support/corpora.js";
import { gum, litbank, litbankIds } from "../data.js";
import { report } from "../sections.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

const THIRD_PERSON = /^(?:he|him|his|she|her|hers|it|its|they|them|their|theirs)$/i;

async function documentEvents(engine: Engine, { id, sentences }: AnnotatedDocument): Promise<CorefEvent[]> {
  const items = [{ type: "open", doc: id }, ...sentences, { type: "close" }];
  return (await Readable.from(items)
    .pipe(compose(...resolution(engine, settingsOf({ lang: "en" }))))
    .toArray()) as CorefEvent[];
}

function formsOf({ sentences }: AnnotatedDocument): string[] {
  return sentences.flatMap(({ tokens }) => tokens.map(({ form }) => form));
}

/** Of the he/she pronouns whose character has a name, those whose entity ends with a form of that name. */
export async function namedPronouns(engine: Engine): Promise<void> {
  let [total, right, asMainName] = [0, 0, 0];
  for (const [i, document] of (await litbank("dev")).entries()) {
    const rows = readFileSync(corpus("litbank", "coref", "tsv", `${litbankIds("dev")[i]}.ann`), "utf8")
      .split("\n")
      .map((line) => line.split("\t"));
    const proper = new Set(rows.filter((row) => row[8] === "PROP").map((row) => row[6]));
    const [forms, gold] = [formsOf(document), mentionsIn(document)];
    const textOf = ({ first, last }: AnnotatedMention): string =>
      document.sentences
        .flatMap(({ text, tokens }) => tokens.map(({ from, to }) => text.slice(from, to)))
        .slice(first, last + 1)
        .join(" ");
    const names = gold.filter((mention) => proper.has(textOf(mention)));
    const [resolved] = resolutionsOf(await documentEvents(engine, document));
    const [found, spans] = [mentionsInOrder(resolved!), byTokens(resolved!, document.sentences)];
    for (const pronoun of gold.filter(
      ({ first, last }) => first === last && english.genders.has(forms[first]!.toLowerCase()),
    )) {
      const own = names
        .filter(({ entity }) => entity === pronoun.entity)
        .map((name) => parseName(textOf(name), english));
      if (own.length === 0) continue;
      const entity = found[spans.findIndex(({ first, last }) => first === pronoun.first && last === first)]?.entity;
      const fits = (label: string): boolean =>
        own.some((name) => kinship(name, parseName(label, english), english) >= Kinship.given);
      total++;
      if (entity?.kind !== "name") continue;
      right += Number([entity.name, ...entity.aliases].some(fits));
      asMainName += Number(fits(entity.name));
    }
  }
  report("LitBank dev", {
    pronouns: total,
    "with the name %": (100 * right) / total,
    "as its main name %": (100 * asMainName) / total,
  });
}

/**
 * A replacement is right if a mention with its words, of its entity, is in the pronoun's gold entity. One whose
 * pronoun the corpus does not mark, such as "it" for a thing in LitBank, counts only if that mention is marked.
 */
export async function replacementScores(engine: Engine): Promise<void> {
  for (const [label, documents] of [
    ["LitBank dev", await litbank("dev")],
    ["GUM dev", await gum("dev")],
  ] as const) {
    const runs = await Promise.all(documents.map((document) => documentEvents(engine, document)));
    for (const minScore of new Set([0.5, 0.7, 0.95, DEFAULT_MIN_SCORE])) {
      const verdicts = documents.flatMap((document, i) => judge(document, runs[i]!, minScore));
      const judged = verdicts.filter((verdict) => verdict !== undefined);
      const pronouns = documents.flatMap(formsOf).filter((form) => THIRD_PERSON.test(form)).length;
      report(`${label}, --min-score ${minScore}`, {
        judged: judged.length,
        "right %": (100 * judged.filter(Boolean).length) / judged.length,
        "replaced %": (100 * verdicts.length) / pronouns,
      });
    }
  }
}

function judge(document: AnnotatedDocument, events: readonly CorefEvent[], minScore: number): (boolean | undefined)[] {
  const [rewriter, collector, merges] = [new Rewriter({ minScore }), new Collector(), new Merges()];
  const edits = events
    .flatMap((event) => rewriter.push(event))
    .flatMap((part) => part.edits)
    .filter(({ text }) => THIRD_PERSON.test(text));
  for (const event of events) if (event.type === "merge") merges.add(event);
  const [resolved] = events.flatMap((event) => collector.push(event));
  const [found, spans] = [mentionsInOrder(resolved!), byTokens(resolved!, document.sentences)];
  const gold = mentionsIn(document).toSorted((a, b) => a.last - a.first - (b.last - b.first));
  const goldOf = (at: number): string | undefined => {
    const { first, last, head } = spans[at]!;
    const exact = gold.find((mention) => mention.first === first && mention.last === last);
    return (
      exact ??
      (found[at]!.mention.kind === "pronoun"
        ? undefined
        : gold.find(
            (mention) =>
              mention.first <= head! &&
              head! <= mention.last &&
              (Math.abs(mention.first - first) <= 1 || mention.last === last),
          ))
    )?.entity;
  };
  return edits.map(({ start, end, entity, replacement }) => {
    const own = goldOf(found.findIndex(({ mention }) => mention.start === start && mention.end === end));
    const words = new Set(replacement.toLowerCase().match(/[\p{L}\p{N}]+/gu));
    const shared = (at: number): number =>
      new Set(
        found[at]!.mention.text.toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.filter((word) => words.has(word)),
      ).size;
    const sources = found.flatMap((other, at) =>
      other.entity.id === merges.resolve(entity) && other.mention.kind !== "pronoun" ? [at] : [],
    );
    const most = Math.max(...sources.map(shared));
    const named = sources.filter((at) => shared(at) === most).flatMap((at) => goldOf(at) ?? []);
    return own === undefined && named.length === 0 ? undefined : named.includes(own!);
  });
}

/** The rewriter's cases, end to end. They stand beside the corpora as resolved-text.jsonl. */
export async function rewriteCases(engine: Engine): Promise<void> {
  const cases = readFileSync(corpus("resolved-text.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Record<"kind" | "text" | "resolved", string>);
  let right = 0;
  for (const { kind, text, resolved } of cases) {
    const rewriter = new Rewriter();
    const result = (await eventsOf(engine, text))
      .flatMap((event) => rewriter.push(event))
      .map((part) => part.text)
      .join("");
    if (result === resolved) right++;
    else report(kind, { gave: result });
  }
  report("cases", { right, of: cases.length });
}
