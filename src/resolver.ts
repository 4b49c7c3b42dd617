import { addAbortSignal, Readable, type Duplex } from "node:stream";
import { Engine } from "./engine.js";
import { modelName } from "./inference/model.js";
import { inputOfString } from "./input/identify.js";
import { slices } from "./input/text.js";
import { settingsOf, type ResolverOptions, type Settings, type StreamOptions } from "./options.js";
import type { Resolution } from "./output/collector.js";
import { WholeDocument, type Extra, type Extras, type WholeOptions } from "./output/whole.js";
import { eventStream } from "./pipeline.js";

export interface Abortable {
  readonly signal?: AbortSignal | undefined;
}

export type ResolveOptions<Wanted extends Extra = Extra> = StreamOptions & WholeOptions<Wanted> & Abortable;

export interface Resolver {
  /** Resolves one text that is in memory. `include` adds its resolved text, edits or chunks, from the same pass. */
  resolve<Wanted extends Extra = never>(
    text: string,
    options?: ResolveOptions<Wanted>,
  ): Promise<Resolution & Pick<Extras, Wanted>>;
  /** A stream that takes bytes or strings and gives `CorefEvent` objects. Any number may run at once. */
  stream(options?: StreamOptions & Abortable): Duplex;
  /** Ends the workers. Streams that are still running fail with `ERR_CLOSED`. */
  close(): Promise<void>;
}

/** Starts a pool of workers. A model is loaded when it is first needed, or at once if `lang` or `model` names it. */
export async function createResolver({
  signal: shared,
  ...defaults
}: ResolverOptions & Abortable = {}): Promise<Resolver> {
  const { model, lang } = settingsOf(defaults);
  shared?.throwIfAborted();
  const engine = new Engine(defaults);
  try {
    const name = modelName(model, lang);
    if (name !== undefined) await engine.model(name);
    shared?.throwIfAborted();
  } catch (error) {
    await engine.close();
    throw error;
  }

  const stream: Resolver["stream"] = ({ signal = shared, ...options } = {}) => {
    const events = eventStream(engine, settingsOf(defaults, options));
    return signal ? addAbortSignal(signal, events) : events;
  };
  const resolve = async (text: string, options: ResolveOptions = {}): Promise<Resolution> => {
    if (typeof text !== "string") throw new TypeError("resolve() takes a string. For bytes or a file, use stream().");
    const { signal = shared, include, minScore, replace, chunkSize, ...rest } = options;
    const whole = new WholeDocument({ include, minScore, replace, chunkSize });
    return whole.read(eventsOfString(engine, settingsOf(defaults, rest), text, signal));
  };
  return { resolve: resolve as Resolver["resolve"], stream, close: () => engine.close() };
}

/** The events of one document that is in memory. */
export function eventsOfString(engine: Engine, settings: Settings, text: string, signal?: AbortSignal): Duplex {
  const events = eventStream(engine, { ...settings, input: inputOfString(text, settings.input), live: false });
  return Readable.from(slices(text)).pipe(signal ? addAbortSignal(signal, events) : events);
}
