import { once } from "node:events";
import { resolve } from "node:path";
import { listInputs, writeFailures } from "../batch/inputs.js";
import { runJob, type Job, type Outcome } from "../batch/job.js";
import { Engine } from "../engine.js";
import { modelFolder, modelName } from "../inference/model.js";
import { refuse } from "../options.js";
import { OUTPUT_NAMES, type OutputName } from "../output/writers.js";
import { tell } from "./messages.js";
import { sizeOf, startProgress } from "./progress.js";
import { readFlags, type Flags } from "./request.js";

interface BatchFlags extends Flags {
  readonly out: string;
  readonly format?: OutputName[];
  readonly list?: string;
  readonly queue?: string;
}

export async function batch(named: string[], { out, format, list, queue, ...flags }: BatchFlags): Promise<number> {
  if (format?.some((name) => !OUTPUT_NAMES.includes(name)))
    refuse("format", `must list some of ${OUTPUT_NAMES.join(", ")}`);
  // Workers run in other folders, so every path is made absolute.
  const absolute = {
    ...(flags.model &&
      modelName(flags.model, "auto") && {
        model: modelFolder(flags.model) === resolve(flags.model) ? resolve(flags.model) : flags.model,
      }),
    ...(flags.vectors && { vectors: resolve(flags.vectors) }),
  };
  const { request, pool } = await readFlags({ ...flags, ...absolute });
  const { inputs, passedOver } = await listInputs(named, list, out);
  const jobs = inputs.map((input): Job => ({
    ...input,
    out: resolve(out),
    formats: format && [...new Set(format)],
    request,
  }));
  if (passedOver > 0)
    tell(
      `Passing over ${passedOver} files whose extension is not that of a text, record or corpus file. Name them to have them read.`,
    );

  const sizes = new Map(jobs.map((job) => [job, sizeOf(job.path)]));
  const progress = await startProgress([...sizes.values()].reduce((a, b) => a + b, 0));
  const outcomes = new Map<Job, Outcome>();
  let bytes = 0;
  const report = (job: Job, outcome: Outcome): void => {
    outcomes.set(job, outcome);
    if (outcome.problem) tell(outcome.problem.message, outcome.problem.code);
    progress.update((bytes += sizes.get(job)!), `${outcomes.size} of ${jobs.length} files`);
  };
  try {
    if (queue === undefined) await runHere(new Engine(pool), jobs, report);
    else await (await import("../batch/queue.js")).runQueued(queue, jobs, report, tell);
  } finally {
    progress.stop();
  }

  const failed = jobs.filter((job) => outcomes.get(job)!.problem);
  const count = (status: Outcome["status"]): number =>
    [...outcomes.values()].filter((outcome) => outcome.status === status && !outcome.problem).length;
  const retry = await writeFailures(failed, out);
  tell(
    `${count("resolved")} resolved, ${count("kept")} already done, ${failed.length} failed.${failed.length > 0 ? ` To try those again, give --list ${retry}` : ""}`,
  );
  return failed.length > 0 ? 1 : 0;
}

async function runHere(
  engine: Engine,
  jobs: readonly Job[],
  report: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const waiting = jobs.values();
  const lane = async (): Promise<void> => {
    for (const job of waiting) report(job, await runJob(engine, job));
  };
  try {
    await Promise.all(Array.from({ length: engine.pool.workers + 1 }, lane));
  } finally {
    await engine.close();
  }
}

export async function work({ queue, ...flags }: Flags & { queue: string }): Promise<number> {
  const { pool } = await readFlags(flags);
  const engine = new Engine(pool);
  try {
    const stop = await (await import("../batch/queue.js")).startWorker(queue, engine, tell);
    await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
    await stop();
  } finally {
    await engine.close();
  }
  return 0;
}
