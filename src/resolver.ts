import { Readable, type Duplex } from "node:stream";
import { Engine } from "./engine.js";
import type { CorefEvent } from "./events.js";
import { modelName } from "./inference/model.js";
import { slices } from "./input/text.js";
import { settingsOf, type ResolverOptions, type StreamOptions } from "./options.js";
import { Collector, type Resolution } from "./output/collector.js";
import { eventStream } from "./pipeline.js";

export interface Resolver {
  /** Resolves one text that is in memory. */
  resolve(text: string, options?: StreamOptions): Promise<Resolution>;
  /** A stream that takes bytes or strings and gives `CorefEvent` objects. Any number may run at once. */
  stream(options?: StreamOptions): Duplex;
  /** Ends the workers. Streams that are still running fail with `ERR_CLOSED`. */
  close(): Promise<void>;
}

/** Starts a pool of workers. A model is loaded when it is first needed, or at once if `lang` or `model` names it. */
export async function createResolver(defaults: ResolverOptions = {}): Promise<Resolver> {
  const { model, lang } = settingsOf(defaults);
  const engine = new Engine(defaults);
  try {
    const name = modelName(model, lang);
    if (name !== undefined) await engine.model(name);
  } catch (error) {
    await engine.close();
    throw error;
  }

  const stream = (options: StreamOptions = {}): Duplex => eventStream(engine, settingsOf(defaults, options));
  const resolve = async (text: string, options: StreamOptions = {}): Promise<Resolution> => {
    if (typeof text !== "string") throw new TypeError("resolve() takes a string. For bytes or a file, use stream().");
    const collector = new Collector();
    const events = Readable.from(slices(text)).pipe(stream({ ...options, input: "text", live: false }));
    let result: Resolution | undefined;
    for await (const event of events) result ??= collector.push(event as CorefEvent)[0];
    return result!;
  };
  return { resolve, stream, close: () => engine.close() };
}
