/** Writes training examples to standard output, one JSON object a line. The training command runs it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Subwords } from "../../../src/inference/subwords.js";
import { Augmenter } from "./augment.js";
import { examplesOf, type Example } from "./examples.js";
import { Random } from "./random.js";
import { language, recipe, request, source } from "./request.js";

const WINDOW = { least: 420, most: 680 };
/** Documents that take turns. More of them decorrelate the steps; fewer keep the earlier mentions' vectors fresh. */
const OPEN_DOCUMENTS = 6;

const subwords = new Subwords(JSON.parse(readFileSync(join(request.work, "tokenizer.json"), "utf8")) as object);

function* trainingExamples(): Generator<Example & { progress: number }> {
  const random = new Random(1);
  const corpora = recipe.map(({ read, share }) => ({ documents: random.shuffled(read(source)), share }));
  const augmenter = new Augmenter(
    corpora.flatMap(({ documents }) => documents),
    language,
    random,
  );
  for (let epoch = 0; epoch < request.epochs; epoch++) {
    const drawn = corpora.flatMap(({ documents, share }) => {
      const count = Math.round(documents.length * share);
      return Array.from({ length: count }, (_, i) => documents[(epoch * count + i) % documents.length]!);
    });
    const waiting = random.shuffled(drawn).map((document) => {
      const size = WINDOW.least + random.below(WINDOW.most - WINDOW.least);
      return examplesOf(augmenter.vary(document), language, subwords, size);
    });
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
      : recipe[0]!.read(source).flatMap((document) => examplesOf(document, language, subwords, WINDOW.most));
  for (const example of examples) yield `${JSON.stringify(example)}\n`;
}

// The training command may stop reading when it has enough.
await pipeline(lines(), process.stdout).catch((error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
