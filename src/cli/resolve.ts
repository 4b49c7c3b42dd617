import { fstatSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Engine } from "../engine.js";
import type { CorefEvent } from "../events.js";
import { inputByExtension, readBytes, STANDARD_INPUT } from "../input/files.js";
import { hasRecords } from "../input/readers.js";
import { refuse, settingsOf, type Settings } from "../options.js";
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
  const inputs = paths.map((path): Settings =>
    settingsOf(
      { doc: path === STANDARD_INPUT ? "stdin" : path, input: inputByExtension(path) },
      streamOptionsOf(request),
    ),
  );
  const { input } = inputs[0]!;
  const name = chosen ?? (hasRecords(input) ? "records" : process.stdout.isTTY ? "pretty" : "events");
  if ((name === "records" || name === "text") && inputs.some((other) => hasRecords(other.input) !== hasRecords(input)))
    refuse("format", `${name} cannot mix records with other input`);
  const colour = process.env["NO_COLOR"] === undefined || process.env["NO_COLOR"] === "";
  const { format, returnsRecords } = createWriter(name, input, { ...request.output, colour });

  const total = paths.reduce((sum, path) => sum + (path === STANDARD_INPUT ? fstatSync(0).size : sizeOf(path)), 0);
  const progress = await startProgress(total, !process.stdout.isTTY && !flags.live);
  const engine = new Engine(pool);
  let [read, sentences, failures] = [0, 0, 0];
  const watch = (event: CorefEvent): Iterable<string> => {
    if (event.type === "sentence") progress.update(read, `${++sentences} sentences`);
    if (event.type === "error") {
      failures++;
      tell(event.message, event.code);
    }
    return format.push(event);
  };

  const output = transformOf({ push: watch, flush: () => format.flush?.() ?? [] }, { writableObjectMode: true });
  output.setMaxListeners(0).pipe(process.stdout);
  try {
    for (const [i, path] of paths.entries()) {
      const source = Readable.from(
        readBytes(path, (count) => (read += count)),
        { objectMode: false },
      );
      await pipeline(source, eventStream(engine, inputs[i]!, returnsRecords), output, { end: i === paths.length - 1 });
    }
  } finally {
    progress.stop();
    await engine.close();
  }
  if (failures > 0) tell(`${failures} ${failures === 1 ? "record" : "records"} failed.`);
  return failures > 0 ? 1 : 0;
}
