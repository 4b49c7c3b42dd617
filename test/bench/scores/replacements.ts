import type { Engine } from "../../../src/engine.js";
import type { MentionEvent } from "../../../src/events.js";
import { Chunker } from "../../../src/output/chunks/chunker.js";
import type { FormatOptions } from "../../../src/output/format.js";
import { DEFAULT_MIN_SCORE, Rewriter, type Edit } from "../../../src/output/rewrite/rewriter.js";
import { gum, litbank, type Split } from "../data.js";
import { report, sum } from "../sections.js";
import { judges, type GoldMention, type Judge, type Verdict } from "./gold.js";

const THIRD_PERSON = /^(?:he|him|his|she|her|hers|it|its|they|them|their|theirs)$/i;
const WRITTEN = /_(?:academic|bio|news|textbook|voyage)_/;
const CHUNK_WORDS = 60;

export interface Replacement {
  readonly judge: Judge;
  readonly edit: Edit;
  readonly mention: MentionEvent;
  readonly verdict: Verdict | undefined;
}

export function replacementsIn(judge: Judge, options: FormatOptions): Replacement[] {
  const rewriter = new Rewriter(options);
  return judge.events
    .flatMap((event) => rewriter.push(event).flatMap(({ edits }) => edits))
    .flatMap((edit) => {
      const mention = judge.replaced(edit);
      return mention ? [{ judge, edit, mention, verdict: judge.verdict(mention, edit) }] : [];
    });
}

function rightShares(verdicts: readonly (Verdict | undefined)[]): Record<string, number> {
  const judged = verdicts.filter((verdict) => verdict !== undefined);
  return {
    judged: judged.length,
    "right %": (100 * judged.filter(({ isRight }) => isRight).length) / judged.length,
    "laxly right %": (100 * judged.filter(({ isLaxlyRight }) => isLaxlyRight).length) / judged.length,
  };
}

function reportPronouns(label: string, all: readonly Judge[], minScore?: number): void {
  const made = all.flatMap((judge) => replacementsIn(judge, { minScore }));
  const pronouns = all
    .flatMap(({ document }) => document.sentences)
    .flatMap(({ tokens }) => tokens.filter(({ form }) => THIRD_PERSON.test(form)));
  report(`${label}, pronouns`, {
    ...rightShares(made.map(({ verdict }) => verdict)),
    "replaced %": (100 * made.length) / pronouns.length,
  });
}

/** The gold mentions of named entities that have a common noun as their head. */
export function descriptionsIn({ gold }: Judge): GoldMention[] {
  const named = new Set(gold.filter(({ name }) => name.length > 0).map(({ entity }) => entity));
  return gold.filter(({ entity, tag }) => tag === "NOUN" && named.has(entity));
}

/** Only these refer back. An apposition or a predicate says what the entity is, and an indefinite phrase brings it in. */
export function isAnaphoric({ words, attributes, isPredicate }: GoldMention): boolean {
  const isGiven = attributes?.["infstat"]?.startsWith("giv") ?? false;
  return /^(?:the|this|that|these|those)$/i.test(words[0]!) && isGiven && !isPredicate;
}

function reportPhrases(label: string, all: readonly Judge[]): void {
  const made = all.flatMap((judge) => replacementsIn(judge, { replace: "all" }));
  const nouns = made.filter(({ mention }) => mention.kind === "noun");
  const replaced = new Set(made.map(({ judge, mention }) => judge.goldOf(mention)));
  const share = (some: GoldMention[]): number => (100 * some.filter((gold) => replaced.has(gold)).length) / some.length;
  const descriptions = all.flatMap(descriptionsIn);
  report(`${label}, descriptions`, {
    ...rightShares(nouns.map(({ verdict }) => verdict)),
    "replaced % of those that refer back": share(descriptions.filter(isAnaphoric)),
    "of all": share(descriptions),
  });
  report(
    `${label}, short names`,
    rightShares(made.filter(({ mention }) => mention.kind === "name").map(({ verdict }) => verdict)),
  );
}

/** A name is in a chunk if a gold name's words are. The full name is the entity's longest. */
function reportChunks(label: string, all: readonly Judge[]): void {
  const verdicts: (Verdict | undefined)[] = [];
  const rows = all.flatMap((judge) => {
    const chunker = new Chunker({ chunkSize: CHUNK_WORDS });
    return judge.events
      .flatMap((event) => chunker.push(event))
      .flatMap(({ start, end, text, edits, entities }) => {
        for (const edit of edits) {
          const mention = entities.some(({ entity }) => entity === edit.entity) && judge.replaced(edit);
          if (mention && edit.text !== "") verdicts.push(judge.verdict(mention, edit));
        }
        const here = new Set(
          judge.gold.filter((gold) => start <= gold.start && gold.start < end).map(({ entity }) => entity),
        );
        return [...here].flatMap((entity) => {
          const names = judge.gold
            .filter((gold) => gold.entity === entity && gold.name.length > 0)
            .map(({ name }) => name);
          const full = names.toSorted((a, b) => b.length - a.length).slice(0, 1);
          const has = (chunk: string, some: typeof names): boolean =>
            some.some((name) => name.every((word) => chunk.toLowerCase().includes(word.toLowerCase())));
          const [before, after] = [judge.text.slice(start, end), text];
          return names.length === 0
            ? []
            : [{ any: [has(before, names), has(after, names)], full: [has(before, full), has(after, full)] }];
        });
      });
  });
  for (const form of ["any", "full"] as const) {
    const [before, after] = [0, 1].map((i) => sum(rows.map((row) => Number(row[form][i])))) as [number, number];
    report(`${label}, chunks, ${form} name`, {
      entities: rows.length,
      "before %": (100 * before) / rows.length,
      "after %": (100 * after) / rows.length,
      "restored %": (100 * (after - before)) / (rows.length - before),
    });
  }
  report(`${label}, chunks, added names`, rightShares(verdicts));
}

/** Resolved text and chunks against GUM's gold. */
export async function modernScores(engine: Engine, split: Split): Promise<void> {
  const all = await judges(engine, await gum(split));
  const written = all.filter(({ document }) => WRITTEN.test(document.id));
  reportPronouns(`GUM ${split} written`, written);
  reportPhrases(`GUM ${split} written`, written);
  reportChunks(`GUM ${split} written`, written);
  reportChunks(`GUM ${split}`, all);
}

/** What `--min-score` trades. */
export async function replacementScores(engine: Engine): Promise<void> {
  for (const [label, documents] of [
    ["LitBank dev", await litbank("dev")],
    ["GUM dev", await gum("dev")],
  ] as const) {
    const all = await judges(engine, documents);
    for (const minScore of new Set([0.5, 0.7, 0.95, DEFAULT_MIN_SCORE]))
      reportPronouns(`${label}, --min-score ${minScore}`, all, minScore);
  }
}
