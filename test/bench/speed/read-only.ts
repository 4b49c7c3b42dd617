/** Reads a file as far as its sentences, and prints the CPU seconds that took. */
import { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Model } from "../../../src/inference/model.js";
import { readBytes } from "../../../src/input/files.js";
import { identify } from "../../../src/input/identify.js";
import { inputStage } from "../../../src/input/readers.js";
import { LANGUAGES } from "../../../src/language/index.js";
import { settingsOf } from "../../../src/options.js";
import { lineStages, sentenceStages } from "../../../src/pipeline.js";

const name = process.argv[2]!;
const before = process.cpuUsage();
const { settings, bytes } = await identify(readBytes(name), settingsOf({ lang: "en" }), { name });
await pipeline([
  Readable.from(bytes, { objectMode: false }),
  inputStage(settings, false),
  ...lineStages(settings, () => Promise.resolve({ language: LANGUAGES.en } as Model)),
  ...sentenceStages(settings),
  new Writable({ objectMode: true, write: (_item, _encoding, done) => done() }),
]);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
