import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { sweep } from "../batch/folder.js";
import { listInputs, real, type Input, type PassedOver } from "../batch/inputs.js";
import { runJob, type Job, type Outcome, type Report, type Run } from "../batch/job.js";
import { writeFailures } from "../batch/lists.js";
import { dropPiped, isPipe, keepPiped } from "../batch/piped.js";
import { Engine } from "../engine.js";
import { modelFolder, modelName } from "../inference/model.js";
import { fileError } from "../input/files.js";
import { identifyFile } from "../input/identify.js";
import { hasRecords } from "../input/kinds.js";
import { refuse, settingsOf } from "../options.js";
import { createWriter, OUTPUT_NAMES, type OutputName } from "../output/writers.js";
import { rehearse } from "../rehearsal.js";
import { streamOptionsOf, type Request } from "../request.js";
import { tell } from "./messages.js";
import { sizeOf, startProgress } from "./progress.js";
import { readFlags, type Flags } from "./request.js";
import { stopRequested } from "./signals.js";

interface BatchFlags extends Flags {
  readonly out: string;
  readonly format?: OutputName[];
  readonly list?: string;
  readonly queue?: string;
}

export async function batch(named: string[], { out, format, list, queue, ...flags }: BatchFlags): Promise<number> {
  const { request, pool } = await readFlags(withAbsolutePaths(flags));
  const { inputs, passedOver } = await listInputs({ named, list, out, cast: flags.cast });
  const formats = format && [...new Set(format)];
  await checkFormats(formats ?? [], inputs, request);

  const engine = new Engine(queue === undefined ? pool : { workers: 1, device: "cpu" });
  try {
    // With none of these, each document's language picks a shipped model, and loading both would only cost time.
    if ((modelName(flags.model, "auto") ?? flags.merge ?? flags.device) !== undefined)
      await rehearse(engine, streamOptionsOf(request));
    let run: Run = (jobs, report) => runHere(engine, jobs, report);
    if (queue !== undefined) {
      await engine.close();
      run = await (await import("../batch/queue.js")).openQueue(queue, tell);
    }
    tellPassedOver(passedOver);
    const files = await prepare(out, inputs);
    const shared = { out: real(out), formats, request, castPath: flags.cast && real(flags.cast) };
    return await runAll(
      run,
      files.map((file) => ({ ...file, ...shared })),
      out,
    );
  } finally {
    await engine.close();
  }
}

/** Workers run in other folders. */
function withAbsolutePaths(flags: Flags): Flags {
  const { model, vectors } = flags;
  const isFolder = model && modelName(model, "auto") && modelFolder(model) === resolve(model);
  return { ...flags, ...(isFolder && { model: resolve(model) }), ...(vectors && { vectors: resolve(vectors) }) };
}

/** Refuses a format that is unknown, or that fits none of the inputs. */
async function checkFormats(formats: readonly OutputName[], inputs: readonly Input[], request: Request): Promise<void> {
  if (formats.some((name) => !OUTPUT_NAMES.includes(name)))
    refuse("format", `must list some of ${OUTPUT_NAMES.join(", ")}`);
  for (const name of formats) createWriter(name, "jsonl", request.output);
  if (!formats.includes("records") || inputs.length === 0) return;
  const given = settingsOf(streamOptionsOf(request));
  for (const { path } of inputs) {
    // A pipe must not be looked at, and a file that cannot be will have its own error.
    const settings = isPipe(path) ? undefined : await identifyFile(path, given).catch(() => undefined);
    if (!settings || hasRecords(settings.input)) return;
  }
  createWriter("records", "text", request.output);
}

function tellPassedOver({ unknown, results }: PassedOver): void {
  const remedy = "Name them to have them read.";
  if (unknown > 0) tell(`Passing over ${unknown} files that are not of a kind that it reads. ${remedy}`);
  if (results > 0) tell(`Passing over ${results} files that are results of another batch. ${remedy}`);
}

/** The first thing that touches the folder. Returns the inputs as files that can be read again. */
async function prepare(out: string, inputs: readonly Input[]): Promise<Input[]> {
  await mkdir(out, { recursive: true })
    .then(() => sweep(out))
    .catch((error: unknown) => Promise.reject(fileError("create", out, error)));
  // Pipes are read together, since one writer may be feeding them all.
  return Promise.all(
    inputs.map(async ({ path, name }) => ({
      name,
      path: isPipe(path) ? await keepPiped(path, name, real(out)) : path,
    })),
  );
}

/** Returns the exit code. */
async function runAll(run: Run, jobs: readonly Job[], out: string): Promise<number> {
  const sizes = new Map(jobs.map((job) => [job, sizeOf(job.path)]));
  const progress = await startProgress([...sizes.values()].reduce((a, b) => a + b, 0));
  const outcomes = new Map<Job, Outcome>();
  const told = new Set<string>();
  let bytes = 0;
  await run(jobs, (job, outcome) => {
    outcomes.set(job, outcome);
    for (const note of outcome.notes) if (!told.has(note) && told.add(note)) tell(note);
    for (const { message, code } of outcome.problems) tell(message, code);
    progress.update((bytes += sizes.get(job)!), `${outcomes.size} of ${jobs.length} files`);
  }).finally(() => progress.stop());

  const hasFailed = (job: Job): boolean => outcomes.get(job)!.problems.length > 0;
  const [failed, done] = [jobs.filter(hasFailed), jobs.filter((job) => !hasFailed(job))];
  for (const job of done) await dropPiped(job.path, job.out);
  const retry = await writeFailures(out, jobs, failed).catch((error: unknown) => {
    const { message, code } = fileError("write the list of failures in", out, error);
    tell(message, code);
  });
  const resolved = done.filter((job) => outcomes.get(job)!.status === "resolved").length;
  const advice = failed.length > 0 && retry ? ` To try those again, give --list ${retry}` : "";
  tell(`${resolved} resolved, ${done.length - resolved} already done, ${failed.length} failed.${advice}`);
  return failed.length > 0 || !retry ? 1 : 0;
}

async function runHere(engine: Engine, jobs: readonly Job[], report: Report): Promise<void> {
  const waiting = jobs.values();
  const lane = async (): Promise<void> => {
    for (const job of waiting) report(job, await runJob(engine, job));
  };
  await Promise.all(Array.from({ length: engine.pool.workers + 1 }, lane));
}

export async function work({ queue, ...flags }: Flags & { queue: string }): Promise<number> {
  const { pool } = await readFlags(flags);
  const engine = new Engine(pool);
  try {
    // A worker that cannot run a model would take job after job from the others, and fail them all.
    await rehearse(engine, { model: "en-fast" });
    const stop = await (await import("../batch/queue-worker.js")).startWorker(queue, engine, tell);
    await stopRequested();
    await stop();
  } finally {
    await engine.close();
  }
  // While Redis is away, BullMQ may never finish closing, and its connections would keep the process alive.
  process.exit(0);
}
