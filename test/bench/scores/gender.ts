/** Sets with one pronoun an example, scored for each gender. */
import { readGapExamples } from "../../../models/training/prepare/gap.js";
import type { Engine } from "../../../src/engine.js";
import { mentionsIn, readCorpus, resolveCorpus } from "../../../src/evaluation/corpus.js";
import { english } from "../../../src/language/en/lexicon.js";
import { DEFAULTS, settingsOf } from "../../../src/options.js";
import { corpus } from "../../support/corpora.js";
import { pathsIn } from "../data.js";
import { report } from "../sections.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

/** A name is chosen if the pronoun's entity has a mention whose head is in it. */
export async function gapScores(engine: Engine): Promise<void> {
  const examples = readGapExamples(corpus(), "dev");
  const results = resolutionsOf(
    await eventsOf(engine, examples.map(({ text }) => JSON.stringify({ text })).join("\n"), {
      input: "jsonl",
      lang: "en",
    }),
  );
  const verdicts = examples.flatMap(({ text, pronoun, names }, i) => {
    const entity = results[i]!.entities.find(({ mentions }) =>
      mentions.some(({ start, end }) => start === pronoun.start && end === pronoun.end),
    );
    const gender = english.genders.get(text.slice(pronoun.start, pronoun.end).toLowerCase());
    return names.map(({ start, end, corefers }) => ({
      gender,
      corefers,
      chosen: entity?.mentions.some(({ head }) => start <= head && head < end) ?? false,
    }));
  });
  const f1 = (gender?: string): number => {
    const some = verdicts.filter((verdict) => gender === undefined || verdict.gender === gender);
    return (
      (200 * some.filter((v) => v.corefers && v.chosen).length) /
      (some.filter((v) => v.corefers).length + some.filter((v) => v.chosen).length)
    );
  };
  report("GAP validation", { F1: f1(), masculine: f1("he"), feminine: f1("she") });
}

/** An example is right if its first pronoun's entity has a mention whose head is in the marked occupation. */
export async function winoBias(engine: Engine): Promise<void> {
  const verdicts: { set: string; gender: string | undefined; right: boolean }[] = [];
  for (const path of pathsIn("pronouns", "winobias").filter((file) => file.endsWith("conll"))) {
    const documents = await readCorpus([path], { ...DEFAULTS, input: "conll" });
    const responses = await resolveCorpus(engine, settingsOf({ lang: "en" }), documents);
    documents.forEach((document, i) => {
      const forms = document.sentences.flatMap(({ tokens }) => tokens.map(({ form }) => form.toLowerCase()));
      const marked = mentionsIn(document);
      const pronoun = marked.find(({ first, last }) => first === last && english.genders.has(forms[first]!));
      const noun = marked.find(({ last }) => !english.pronouns.has(forms[last]!));
      if (!pronoun || !noun) return;
      const own = responses[i]!.find(({ head }) => head === pronoun.first)?.entity;
      const right = responses[i]!.some(
        ({ entity, head }) => entity === own && noun.first <= head! && head! <= noun.last,
      );
      verdicts.push({ set: path, gender: english.genders.get(forms[pronoun.first]!), right });
    });
  }
  for (const type of ["type1", "type2"]) {
    const share = (label: string): number => {
      const some = verdicts.filter(
        ({ set, gender }) => set.includes(type) && (gender === label || set.includes(`_${label}_`)),
      );
      return (100 * some.filter(({ right }) => right).length) / some.length;
    };
    report(`WinoBias dev, ${type}, % right`, {
      masculine: share("he"),
      feminine: share("she"),
      stereotyped: share("pro"),
      "against the stereotype": share("anti"),
    });
  }
}
