/** Writes training examples to standard output, one JSON object a line. The training command runs it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Subwords } from "../../../src/inference/subwords.js";
import { Augmenter } from "./augment.js";
import type { Document } from "./corpus.js";
import { examplesOf, type Example } from "./examples.js";
import { Random } from "./random.js";
import { language, recipe, request, source } from "./request.js";
import { unlabelledDocuments } from "./unlabelled.js";

const WINDOW = { least: 420, most: 680 };
/** Documents that take turns. More of them decorrelate the steps; fewer keep the earlier mentions' vectors fresh. */
const OPEN_DOCUMENTS = 6;

/** Of the text that a teacher labels, this share is the corpora's, which have genres that the unlabelled text lacks. */
const CORPUS_SHARE = 0.2;

type Scheduled = Example & { progress: number };

const subwords = subwordsIn(request.work);
const random = new Random(request.seed);

function subwordsIn(folder: string): Subwords {
  return new Subwords(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")) as object);
}

function windowsOf(document: Document, teacher?: Subwords): Example[] {
  return examplesOf(document, language, subwords, WINDOW.least + random.below(WINDOW.most - WINDOW.least), teacher);
}

function readCorpora(): { corpora: { documents: Document[]; share: number }[]; augmenter: Augmenter } {
  const corpora = recipe.map(({ read, share }) => ({ documents: random.shuffled(read(source)), share }));
  return {
    corpora,
    augmenter: new Augmenter(
      corpora.flatMap(({ documents }) => documents),
      language,
      random,
    ),
  };
}

function* unlabelledExamples(): Generator<Scheduled> {
  const { corpora, augmenter } = readCorpora();
  const teacher = request.teacher === undefined ? undefined : subwordsIn(request.teacher);
  const excerpts = unlabelledDocuments(request.corpora, language, random);
  const waiting = { corpora: [] as Example[], excerpts: [] as Example[] };
  for (let words = 0; words < request.words;) {
    const queue = random.chance(CORPUS_SHARE) ? waiting.corpora : waiting.excerpts;
    while (queue.length < OPEN_DOCUMENTS * 4)
      queue.push(
        ...windowsOf(
          queue === waiting.corpora
            ? augmenter.vary(random.pick(random.pick(corpora).documents))
            : excerpts.next().value!,
          teacher,
        ),
      );
    const example = queue.splice(random.below(queue.length), 1)[0]!;
    yield { ...example, progress: words / request.words };
    words += example.labels.length;
  }
}

function* trainingExamples(): Generator<Scheduled> {
  const { corpora, augmenter } = readCorpora();
  for (let epoch = 0; epoch < request.epochs; epoch++) {
    const drawn = corpora.flatMap(({ documents, share }) => {
      const count = Math.round(documents.length * share);
      return Array.from({ length: count }, (_, i) => documents[(epoch * count + i) % documents.length]!);
    });
    const waiting = random.shuffled(drawn).map((document) => windowsOf(augmenter.vary(document)));
    const total = waiting.flat().length;
    for (let done = 0; done < total; done++) {
      const at = random.below(Math.min(OPEN_DOCUMENTS, waiting.length));
      yield { ...waiting[at]!.shift()!, progress: (epoch + done / total) / request.epochs };
      if (waiting[at]!.length === 0) waiting.splice(at, 1);
    }
  }
}

function* lines(): Generator<string> {
  const examples =
    request.split === "train"
      ? trainingExamples()
      : request.split === "unlabelled"
        ? unlabelledExamples()
        : recipe[0]!.read(source).flatMap((document) => examplesOf(document, language, subwords, WINDOW.most));
  for (const example of examples) yield `${JSON.stringify(example)}\n`;
}

// The training command may stop reading when it has enough.
await pipeline(lines(), process.stdout).catch((error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
