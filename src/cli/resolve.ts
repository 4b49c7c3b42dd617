import { fstatSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Engine } from "../engine.js";
import type { CorefEvent } from "../events.js";
import { readBytes, STANDARD_INPUT } from "../input/files.js";
import { identify, identifyFile, type Identified } from "../input/identify.js";
import { hasRecords, isTable, type Input } from "../input/kinds.js";
import { refuse, settingsOf } from "../options.js";
import { createWriter, type OutputName } from "../output/writers.js";
import { eventStream } from "../pipeline.js";
import { streamOptionsOf } from "../request.js";
import { transformOf } from "../streams.js";
import { tell } from "./messages.js";
import { sizeOf, startProgress } from "./progress.js";
import { readFlags, type Flags } from "./request.js";

/** The main job: files or standard input, to one format on standard output. Returns the exit code. */
export async function resolveFiles(
  named: string[],
  { format: chosen, ...flags }: Flags & { format?: OutputName },
): Promise<number> {
  const { request, pool } = await readFlags(flags);
  const paths = named.length > 0 ? named : [STANDARD_INPUT];
  let [read, sentences, failures] = [0, 0, 0];
  const open = (path: string): Promise<Identified<Buffer>> => {
    const given = settingsOf({ doc: path === STANDARD_INPUT ? "stdin" : path }, streamOptionsOf(request));
    return identify(
      readBytes(path, (count) => (read += count)),
      given,
      { name: path },
    );
  };
  // Bad usage is told before any input is waited for.
  if (chosen !== undefined) createWriter(chosen, "jsonl", request.output);
  const first = await open(paths[0]!);
  const { input } = first.settings;
  const name = chosen ?? (hasRecords(input) ? "records" : process.stdout.isTTY ? "pretty" : "events");
  const checkMix = (other: Input): void => {
    if (
      (name === "records" || name === "text") &&
      (hasRecords(other) !== hasRecords(input) || isTable(other) !== isTable(input))
    )
      refuse("format", `${name} cannot mix records with other input`);
  };
  if (name === "records" || name === "text")
    for (const path of paths.slice(1).filter(isFile))
      checkMix((await identifyFile(path, settingsOf({ doc: path }, streamOptionsOf(request)))).input);
  const colour = process.env["NO_COLOR"] === undefined || process.env["NO_COLOR"] === "";
  const { format, returnsRecords } = createWriter(name, input, { ...request.output, colour });

  const total = paths.reduce((sum, path) => sum + (path === STANDARD_INPUT ? fstatSync(0).size : sizeOf(path)), 0);
  const progress = await startProgress(total, !process.stdout.isTTY && !flags.live);
  const engine = new Engine(pool);
  const watch = (event: CorefEvent): Iterable<string> => {
    if (event.type === "sentence") progress.update(read, `${++sentences} sentences`);
    if (event.type === "error") failures++;
    if (event.type === "error" || event.type === "warning") tell(event.message, event.code);
    return format.push(event);
  };

  const output = transformOf({ push: watch, flush: () => format.flush?.() ?? [] }, { writableObjectMode: true });
  output.setMaxListeners(0).pipe(process.stdout);
  try {
    for (const [i, path] of paths.entries()) {
      const { settings, bytes } = i === 0 ? first : await open(path);
      checkMix(settings.input);
      const source = Readable.from(bytes, { objectMode: false });
      await pipeline(source, eventStream(engine, settings, returnsRecords), output, { end: i === paths.length - 1 });
    }
  } finally {
    progress.stop();
    await engine.close();
  }
  if (failures > 0) tell(`${failures} ${failures === 1 ? "record" : "records"} failed.`);
  return failures > 0 ? 1 : 0;
}

/** Unlike a pipe, a file can be looked at before its turn. */
function isFile(path: string): boolean {
  return path !== STANDARD_INPUT && (statSync(path, { throwIfNoEntry: false })?.isFile() ?? false);
}
