import { createWriteStream } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Engine } from "../engine.js";
import { CorefError, type ErrorCode } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { modelFolder, modelName } from "../inference/model.js";
import { fileError, readBytes } from "../input/files.js";
import { identifyFile } from "../input/identify.js";
import { hasRecords } from "../input/kinds.js";
import { LANGUAGE_CODES } from "../language/language.js";
import { settingsOf, type Settings } from "../options.js";
import { createWriter, type OutputName, type Writer } from "../output/writers.js";
import { eventStream } from "../pipeline.js";
import { streamOptionsOf, type Request } from "../request.js";
import { transformOf } from "../streams.js";
import { VERSION } from "../version.js";
import { checksum, digest, withParts } from "./folder.js";
import { real, type Input } from "./inputs.js";
import { readReceipts, type Source } from "./receipts.js";
import { Results, type Made } from "./results.js";

const MAX_NOTES = 20;

export interface Job extends Input {
  readonly out: string;
  readonly formats: readonly OutputName[] | undefined;
  readonly request: Request;
  readonly castPath: string | undefined;
}

export interface Outcome {
  readonly status: "resolved" | "kept" | "failed";
  /** Also there when only some of a file's records or results failed. */
  readonly problems: readonly Problem[];
  readonly notes: readonly string[];
}

export interface Problem {
  readonly code: ErrorCode;
  readonly message: string;
}

export type Report = (job: Job, outcome: Outcome) => void;
/** Reports each job once. */
export type Run = (jobs: readonly Job[], report: Report) => Promise<void>;

interface Plan {
  readonly settings: Settings;
  readonly writers: readonly Writer[];
  readonly results: Results;
  /** Changes when the input does. */
  readonly stamp: string;
}

/** Makes whichever of one input's results are missing, in one pass of the model. */
export async function runJob(engine: Engine, job: Job): Promise<Outcome> {
  let results: Results | undefined;
  try {
    const plan = await planOf(job);
    results = plan.results;
    if (results.missing.length === 0) return outcomeOf("kept", job, results);
    if (plan.settings.model !== undefined) await engine.checkUnchanged(plan.settings.model);
    await withParts(job.out, async (newPart) => {
      const made = await make(engine, job, plan, newPart);
      if ((await stampOf(job.path)) !== plan.stamp)
        throw new CorefError("ERR_FILE", `${job.path} changed while it was read. Run the batch again.`);
      await plan.results.deliver(made);
    });
    return outcomeOf("resolved", job, results);
  } catch (error) {
    const { code, message } = fileError("write the results of", job.name, error);
    const earlier = results?.hasEarlier && code !== "ERR_CONFLICT" ? " Its earlier results are still there." : "";
    return { status: "failed", problems: [{ code, message: message + earlier }], notes: [] };
  }
}

/** The job's outcome if the folder shows that it needs no model, and otherwise undefined. */
export async function outcomeIfDone(job: Job): Promise<Outcome | undefined> {
  try {
    if ((await readReceipts(job.out, job.name)).all.length === 0) return undefined;
    const { results } = await planOf(job);
    return results.missing.length === 0 ? outcomeOf("kept", job, results) : undefined;
  } catch {
    // Whoever runs the job meets the same fault, and reports it.
    return undefined;
  }
}

function outcomeOf(status: Outcome["status"], { name }: Job, { failedRecords, obstacles, notes }: Results): Outcome {
  const problems: Problem[] = [...obstacles.values()].map(({ code, message }) => ({ code, message }));
  const message = `${name} has ${failedRecords} failed records. The records, events and json formats mark them.`;
  if (failedRecords > 0) problems.push({ code: "ERR_SYNTAX", message });
  return { status, problems, notes: [...notes] };
}

async function planOf(job: Job): Promise<Plan> {
  const { path, name, out, formats, request, castPath } = job;
  const stamp = await stampOf(path);
  const source = await sourceOf(job).catch((error: unknown) => Promise.reject(fileError("read", path, error)));
  const settings = await identifyFile(path, settingsOf({ doc: name }, streamOptionsOf(request)));
  const writers = (formats ?? [hasRecords(settings.input) ? "records" : "events"]).map((format) =>
    createWriter(format, settings.input, request.output),
  );
  const fingerprint = digest([VERSION, source.sha256, await recipeOf(settings), request.output]);
  const extensions = writers.map(({ extension }) => extension);
  return {
    settings,
    writers,
    stamp,
    results: await Results.open({ out, name, source, fingerprint, extensions, castPath }),
  };
}

function stampOf(path: string): Promise<string> {
  return stat(path).then(
    ({ size, mtimeMs }) => `${size} ${mtimeMs}`,
    () => "",
  );
}

/** A link to a folder is followed, since it may lead elsewhere tomorrow. A link to a file stands for its versions. */
async function sourceOf(job: Job): Promise<Source> {
  const path = join(await realpath(dirname(job.path)), basename(job.path));
  return { path, relative: relative(real(job.out), path), sha256: await checksum(path) };
}

/** The settings, with what the files that they name hold. */
async function recipeOf(settings: Settings): Promise<unknown> {
  const models = [...new Set(LANGUAGE_CODES.map((code) => modelName(settings.model, code)!))];
  const manifests = await Promise.all(
    models.map((name) => readFile(join(modelFolder(name), "manifest.json"), "utf8").catch(() => "")),
  );
  const vectors = settings.vectors && (await stampOf(settings.vectors));
  return [{ ...settings, sections: settings.sections?.source }, manifests, vectors];
}

async function make(
  engine: Engine,
  { path }: Job,
  { settings, writers, results }: Plan,
  newPart: () => string,
): Promise<Made> {
  const missing = writers.filter(({ extension }) => results.missing.includes(extension));
  const parts = new Map(missing.map(({ extension }) => [extension, newPart()]));
  let [documents, failedRecords] = [0, 0];
  const events = transformOf({
    push(event: CorefEvent) {
      if (event.type === "end") documents++;
      else if (event.type === "error") failedRecords++;
      else if (event.type === "warning" && results.notes.size < MAX_NOTES) results.notes.add(event.message);
      return [event];
    },
  }).setMaxListeners(0);
  const keepRecords = missing.some(({ returnsRecords }) => returnsRecords);
  const all = [
    pipeline(Readable.from(readBytes(path), { objectMode: false }), eventStream(engine, settings, keepRecords), events),
    ...missing.map(({ format, extension }) =>
      pipeline(
        events,
        transformOf(format, { writableObjectMode: true }),
        createWriteStream(parts.get(extension)!, { flush: true }),
      ),
    ),
  ];
  try {
    await Promise.all(all);
  } finally {
    await Promise.allSettled(all);
  }
  return { parts, documents, failedRecords };
}
