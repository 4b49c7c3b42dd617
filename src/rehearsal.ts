import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Engine } from "./engine.js";
import { modelName } from "./inference/model.js";
import { settingsOf, type StreamOptions } from "./options.js";
import { eventStream } from "./pipeline.js";
import { transformOf } from "./streams.js";

/** Resolves one sentence, so that what would fail every document fails now: the model, the merge, the vectors or the device. */
export async function rehearse(engine: Engine, options: StreamOptions): Promise<void> {
  const { model, lang } = settingsOf(options);
  const settings = settingsOf(options, {
    input: "text",
    lang: modelName(model, lang) === undefined ? "en" : lang,
  });
  await pipeline(Readable.from(["Ann sat down."]), eventStream(engine, settings), transformOf({ push: () => [] }));
}
