import { readFileSync } from "node:fs";
import type { Engine } from "../../../src/engine.js";
import { byTokens, mentionsIn } from "../../../src/evaluation/corpus.js";
import type { AnnotatedDocument, AnnotatedMention } from "../../../src/input/annotated.js";
import { english } from "../../../src/language/en/lexicon.js";
import { kinship, Kinship } from "../../../src/merge/anchored/names/compare.js";
import { parseName } from "../../../src/merge/anchored/names/parse.js";
import { mentionsInOrder } from "../../../src/output/collector.js";
import { Rewriter } from "../../../src/output/rewrite/rewriter.js";
import { corpus } from "../../support/corpora.js";
import { litbank, litbankIds } from "../data.js";
import { report } from "../sections.js";
import { documentEvents } from "./gold.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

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
