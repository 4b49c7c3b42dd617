/** What each kind of error costs: the points that CoNLL F1 gains when the key corrects that kind alone. */
import type { Document, Mention } from "../../../models/training/prepare/corpus.js";
import { locatedSentences } from "../../../models/training/prepare/examples.js";
import type { Engine } from "../../../src/engine.js";
import { resolveCorpus } from "../../../src/evaluation/corpus.js";
import { compare, type Rules } from "../../../src/evaluation/matching.js";
import { scoresOf } from "../../../src/evaluation/metrics.js";
import type { AnnotatedMention } from "../../../src/input/annotated.js";
import { pronounAt } from "../../../src/inference/features.js";
import type { Language } from "../../../src/language/language.js";
import { settingsOf } from "../../../src/options.js";
import { annotated, drocDocuments, LITBANK_CLASSES, litbankDocuments } from "../data.js";
import { report, sum } from "../sections.js";

const KINDS = ["missed", "spurious", "span edges", "names", "nouns", "pronouns", "I and you"] as const;
type Kind = (typeof KINDS)[number];

/** A mention of the key, of the response or of both, and what it should be. */
export interface Verdict {
  readonly errors: Kind[];
  readonly key: Mention | undefined;
  readonly given: AnnotatedMention | undefined;
  /** The response's entity that stands for the key's. */
  readonly entity: string;
}

export function verdictsOf(document: Document, response: readonly AnnotatedMention[], language: Language): Verdict[] {
  const partners = pairMentions(document.mentions, response);
  const entities = pairEntities(partners);
  const groups = locatedSentences(document, language).flatMap((sentence) =>
    sentence.tokens.map((_, at) => pronounAt(sentence, at, language)),
  );
  const kindOf = ({ kind, head }: Mention): Kind =>
    kind === "name"
      ? "names"
      : kind !== "pronoun"
        ? "nouns"
        : /^(?:i|you|we)$/.test(groups[head]!)
          ? "I and you"
          : "pronouns";

  const found = new Set(partners.values());
  return [
    ...document.mentions.map((key): Verdict => {
      const [given, entity] = [partners.get(key), entities.get(key.entity) ?? `new ${key.entity}`];
      if (!given) return { errors: ["missed"], key, given, entity };
      const errors: Kind[] = given.entity === entity ? [] : [kindOf(key)];
      if (document.scheme.spans && (given.first !== key.first || given.last !== key.last)) errors.push("span edges");
      return { errors, key, given, entity };
    }),
    ...response
      .filter((given) => !found.has(given))
      .map((given): Verdict => ({ errors: ["spurious"], key: undefined, given, entity: given.entity })),
  ];
}

export async function errorCosts(engine: Engine, language: Language): Promise<void> {
  const { documents, classes, match } =
    language.code === "en"
      ? ({ documents: litbankDocuments("dev"), classes: LITBANK_CLASSES, match: "span" } as const)
      : ({ documents: drocDocuments("dev"), classes: ["person"], match: "head" } as const);
  const responses = await resolveCorpus(engine, settingsOf({ lang: language.code, classes }), documents.map(annotated));
  const verdicts = documents.map((document, i) => verdictsOf(document, responses[i]!, language));
  reportErrors(documents, verdicts, { singletons: true, match });
}

export function reportErrors(documents: readonly Document[], verdicts: readonly Verdict[][], rules: Rules): void {
  const score = (kind?: Kind): number =>
    scoresOf(documents.map(({ mentions }, i) => compare(headless(mentions), corrected(verdicts[i]!, kind), rules)))
      .conll.f1;
  report("as it is", { mentions: sum(documents.map(({ mentions }) => mentions.length)), CoNLL: score() });
  for (const kind of KINDS) {
    const count = verdicts.flat().filter(({ errors }) => errors.includes(kind)).length;
    report(kind, { count, points: score(kind) - score() });
  }
}

function headless(mentions: readonly Mention[]): AnnotatedMention[] {
  return mentions.map(({ entity, first, last }) => ({ entity, first, last }));
}

function corrected(verdicts: readonly Verdict[], kind: Kind | undefined): AnnotatedMention[] {
  return verdicts.flatMap(({ errors, key, given, entity }) => {
    if (!kind || !errors.includes(kind)) return given ?? [];
    if (kind === "span edges") return { ...key!, entity: given!.entity };
    return key ? { ...(given ?? key), entity } : [];
  });
}

/** By span, then by head, then by a head inside the other's span. */
function pairMentions(keys: readonly Mention[], response: readonly AnnotatedMention[]): Map<Mention, AnnotatedMention> {
  const tests: ((key: Mention, given: AnnotatedMention) => boolean)[] = [
    (key, given) => key.first === given.first && key.last === given.last,
    (key, given) => key.head === given.head,
    (key, given) => key.first <= given.head! && given.head! <= key.last,
  ];
  const [partners, free] = [new Map<Mention, AnnotatedMention>(), new Set(response)];
  for (const test of tests) {
    for (const key of keys.filter((mention) => !partners.has(mention))) {
      const given = [...free].find((mention) => test(key, mention));
      if (given && free.delete(given)) partners.set(key, given);
    }
  }
  return partners;
}

/** One to one, those that share most mentions first. */
function pairEntities(partners: ReadonlyMap<Mention, AnnotatedMention>): Map<string, string> {
  const shared = new Map<string, { key: string; given: string; count: number }>();
  for (const [{ entity: key }, { entity: given }] of partners)
    shared.set(`${key} ${given}`, { key, given, count: (shared.get(`${key} ${given}`)?.count ?? 0) + 1 });
  const [entities, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { key, given } of [...shared.values()].sort((a, b) => b.count - a.count))
    if (!entities.has(key) && !taken.has(given) && taken.add(given)) entities.set(key, given);
  return entities;
}
