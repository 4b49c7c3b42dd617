import { Readable } from "node:stream";
import { identify } from "../../src/input/identify.js";
import { inputStage } from "../../src/input/readers.js";
import { LANGUAGES } from "../../src/language/index.js";
import { settingsOf } from "../../src/options.js";
import { lineStages, sentenceStages } from "../../src/pipeline.js";
import { compose } from "../../src/streams.js";
import type { Sentence } from "../../src/text/types.js";

/** A file's sentences, as the pipeline makes them, with no model. */
export async function read(name: string, content: string | Buffer | Buffer[], options = {}): Promise<Sentence[]> {
  const chunks = [content].flat().map((chunk) => Buffer.from(chunk));
  const { settings, bytes } = await identify(Readable.from(chunks), settingsOf({ doc: name, ...options }), { name });
  const load = async (model: string) => ({ name: model, language: LANGUAGES[model] });
  const stages = compose(
    inputStage(settings, false),
    ...lineStages(settings, load as never),
    ...sentenceStages(settings),
  );
  const items = await Readable.from(bytes).pipe(stages).toArray();
  return items.filter(({ type }) => type === "sentence");
}

/** Each sentence's tokens, after its section in braces and its speaker in brackets. */
export function told(sentences: Sentence[]): string[] {
  return sentences
    .filter(({ tokens }) => tokens.length > 0)
    .map(({ tokens, section, speaker }) =>
      [section && `{${section}}`, speaker && `[${speaker}]`, ...tokens.map(({ form }) => form)]
        .filter(Boolean)
        .join(" "),
    );
}

export function sourceOf(sentences: Sentence[]): string {
  return sentences.map((sentence) => (sentence.source ?? sentence).text).join("");
}
