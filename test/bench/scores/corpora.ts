import { Random } from "../../../models/training/prepare/random.js";
import type { Engine } from "../../../src/engine.js";
import { mentionsIn, resolveCorpus, scoreDocument } from "../../../src/evaluation/corpus.js";
import type { Rules } from "../../../src/evaluation/matching.js";
import { scoresOf, type Counts } from "../../../src/evaluation/metrics.js";
import type { AnnotatedDocument } from "../../../src/input/annotated.js";
import { RANGES, settingsOf, type StreamOptions } from "../../../src/options.js";
import { isWord } from "../../../src/text/forms.js";
import { MAX_WAITING_TOKENS } from "../../../src/text/sentences.js";
import { sentenceOf, type GivenWord } from "../../../src/text/tokenised.js";
import { annotated, drocDocuments, gum, litbank, LITBANK_CLASSES, type Split } from "../data.js";
import { percentile, report } from "../sections.js";

const LITBANK = { lang: "en", classes: LITBANK_CLASSES } as const;
const WHOLE = { window: RANGES.window[1] };
const SPANS: Rules = { singletons: true, match: "span" };
const HEADS: Rules = { singletons: true, match: "head" };

async function measure(
  engine: Engine,
  label: string,
  documents: AnnotatedDocument[],
  options: StreamOptions,
  rules = SPANS,
  splits = 1,
): Promise<Counts[]> {
  const responses = await resolveCorpus(engine, settingsOf(options), documents, splits);
  const countsFor = (singletons: boolean): Counts[] =>
    documents.map((document, i) => scoreDocument(document, responses[i]!, { ...rules, singletons }));
  const { conll, muc, bcub, ceafe, lea } = scoresOf(countsFor(true));
  report(label, {
    CoNLL: conll.f1,
    MUC: muc.f1,
    "B³": bcub.f1,
    "CEAF-e": ceafe.f1,
    LEA: lea.f1,
    "CoNLL without singletons": scoresOf(countsFor(false)).conll.f1,
  });
  return countsFor(true);
}

export async function corpusScores(engine: Engine, language: "en" | "de", split: Split): Promise<void> {
  if (language === "de") {
    await measure(engine, `DROC ${split}`, drocDocuments(split).map(annotated), { classes: ["person"] }, HEADS);
    return;
  }
  await measure(engine, `LitBank ${split}, one window`, await litbank(split), { ...LITBANK, ...WHOLE });
  await measure(engine, `LitBank ${split}, streamed`, await litbank(split), LITBANK);
  await measure(engine, `GUM ${split}, streamed, by head`, await gum(split), { lang: "en" }, HEADS);
}

/** What four windows cost against one, with a bootstrap interval over documents. */
export async function windowLoss(engine: Engine): Promise<void> {
  const documents = [...(await litbank("dev")), ...(await litbank("test"))];
  const one = await measure(engine, "one window", documents, { ...LITBANK, ...WHOLE });
  const four = await measure(engine, "four windows", documents, { ...LITBANK, ...WHOLE }, SPANS, 4);
  const loss = (sample: number[]): number =>
    scoresOf(sample.map((i) => one[i]!)).conll.f1 - scoresOf(sample.map((i) => four[i]!)).conll.f1;
  const random = new Random(1);
  const losses = Array.from({ length: 2000 }, () => loss(documents.map(() => random.below(documents.length))));
  report("loss", {
    CoNLL: loss(documents.map((_, i) => i)),
    "2.5%": percentile(losses, 0.025),
    "97.5%": percentile(losses, 0.975),
  });
}

export async function liveScores(engine: Engine): Promise<void> {
  const spoken = await gum("dev", /conversation|court|interview|speech|vlog/);
  for (const live of [false, true]) {
    const mode = live ? "live" : "normal";
    await measure(engine, `LitBank dev, ${mode}`, await litbank("dev"), { ...LITBANK, live });
    await measure(engine, `GUM dev spoken, ${mode}`, spoken, { lang: "en", live }, HEADS);
  }
  await measure(
    engine,
    "GUM dev spoken, live, lower case, unpunctuated",
    spoken.map(asTranscript),
    { lang: "en", live: true },
    HEADS,
  );
}

/** Cut only where the speaker changes, and where live mode stops waiting for punctuation. */
function asTranscript(document: AnnotatedDocument): AnnotatedDocument {
  const runs: { words: GivenWord[]; speaker: string | undefined }[] = [];
  let count = 0;
  const before = document.sentences.flatMap(({ tokens, speaker }) =>
    tokens.map(({ form }) => {
      if (!isWord(form)) return count;
      const run = runs.at(-1);
      if (!run || run.speaker !== speaker || run.words.length >= MAX_WAITING_TOKENS) runs.push({ words: [], speaker });
      runs.at(-1)!.words.push({ text: form.toLowerCase(), spaceAfter: true });
      return count++;
    }),
  );
  const tree = document.sentences
    .flatMap((sentence) => sentence.tree ?? [])
    .flatMap((node, at) =>
      (before[at + 1] ?? count) > before[at]! ? [{ ...node, parent: before[node.parent] ?? -1 }] : [],
    );
  const mentions = mentionsIn(document).map(({ entity, first, last }) => ({
    entity,
    first: before[first]!,
    last: (before[last + 1] ?? count) - 1,
  }));
  const sentences = runs.map(({ words, speaker }, i) => ({
    ...sentenceOf(words, speaker !== runs[i - 1]?.speaker, speaker),
    mentions: i === 0 ? mentions.filter(({ first, last }) => first <= last) : [],
    tree: tree.splice(0, words.length),
  }));
  return { id: document.id, sentences };
}
