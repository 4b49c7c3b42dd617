import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Engine } from "../engine.js";
import type { ErrorCode } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { modelFolder, modelName } from "../inference/model.js";
import { fileError, inputByExtension, readBytes } from "../input/files.js";
import { hasRecords } from "../input/readers.js";
import { LANGUAGE_CODES } from "../language/language.js";
import { settingsOf, type Settings } from "../options.js";
import { createWriter, type OutputName, type Writer } from "../output/writers.js";
import { eventStream } from "../pipeline.js";
import { streamOptionsOf, type Request } from "../request.js";
import { transformOf } from "../streams.js";
import { VERSION } from "../version.js";
import type { Input } from "./inputs.js";
import { digest, Receipt } from "./receipt.js";

export interface Job extends Input {
  readonly out: string;
  readonly formats: readonly OutputName[] | undefined;
  readonly request: Request;
}

export interface Outcome {
  readonly status: "resolved" | "kept" | "failed";
  /** Also set when only some of a file's records failed. */
  readonly problem?: { readonly code: ErrorCode; readonly message: string } | undefined;
}

/** Makes whichever of one input's results are missing, in one pass of the model. */
export async function runJob(engine: Engine, job: Job): Promise<Outcome> {
  try {
    const settings = settingsOf({ doc: job.name, input: inputByExtension(job.path) }, streamOptionsOf(job.request));
    const names = job.formats ?? [hasRecords(settings.input) ? "records" : "events"];
    const writers = names.map((name) => createWriter(name, settings.input, job.request.output));
    const receipt = await Receipt.open(job.out, job.name, await fingerprintOf(job, settings));
    const options = JSON.stringify(job.request.output);
    const missing: Writer[] = [];
    for (const writer of writers) if (!(await receipt.has(writer.extension, options))) missing.push(writer);

    if (missing.length > 0) {
      const files = missing.map((writer) => ({ ...writer, temporary: receipt.temporaryPath() }));
      try {
        await receipt.deliver(files, options, await write(engine, job.path, settings, files));
      } finally {
        for (const { temporary } of files) await rm(temporary, { force: true });
      }
    }
    const message = `${job.name} has ${receipt.failedRecords} failed records. The records, events and json formats mark them.`;
    return {
      status: missing.length > 0 ? "resolved" : "kept",
      problem: receipt.failedRecords > 0 ? { code: "ERR_SYNTAX", message } : undefined,
    };
  } catch (error) {
    const { code, message } = fileError("write the results of", job.name, error);
    return { status: "failed", problem: { code, message } };
  }
}

async function fingerprintOf({ path }: Job, settings: Settings): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash).catch((error: unknown) =>
    Promise.reject(fileError("read", path, error)),
  );
  const models = [...new Set(LANGUAGE_CODES.map((code) => modelName(settings.model, code)!))];
  const manifests = await Promise.all(
    models.map((name) => readFile(join(modelFolder(name), "manifest.json"), "utf8").catch(() => "")),
  );
  const vectors =
    settings.vectors &&
    (await stat(settings.vectors).then(
      ({ size, mtimeMs }) => [size, mtimeMs],
      () => [],
    ));
  return digest([
    VERSION,
    hash.digest("hex"),
    { ...settings, sections: settings.sections?.source },
    manifests,
    vectors,
  ]);
}

/** Returns how many records failed. */
async function write(
  engine: Engine,
  path: string,
  settings: Settings,
  files: readonly (Writer & { temporary: string })[],
): Promise<number> {
  let failedRecords = 0;
  const events = transformOf({
    push(event: CorefEvent) {
      if (event.type === "error") failedRecords++;
      return [event];
    },
  }).setMaxListeners(0);
  const outputs = files.map(({ format, temporary }) =>
    pipeline(events, transformOf(format, { writableObjectMode: true }), createWriteStream(temporary, { flush: true })),
  );
  const source = Readable.from(readBytes(path), { objectMode: false });
  const all = [
    pipeline(
      source,
      eventStream(
        engine,
        settings,
        files.some(({ returnsRecords }) => returnsRecords),
      ),
      events,
    ),
    ...outputs,
  ];
  try {
    await Promise.all(all);
  } finally {
    await Promise.allSettled(all);
  }
  return failedRecords;
}
