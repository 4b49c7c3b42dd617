import {
  compose as composeStreams,
  Transform,
  type Duplex,
  type TransformCallback,
  type TransformOptions,
} from "node:stream";
import type { Open, Pause } from "./items.js";

/** An item may be a whole record, and a pipeline has many stages, so each buffers few. */
const STAGE: TransformOptions = {
  writableObjectMode: true,
  readableObjectMode: true,
  writableHighWaterMark: 4,
  readableHighWaterMark: 4,
};

export type Stages = [...Duplex[], Duplex];

type Output<T> = Iterable<T> | Promise<Iterable<T>>;

/** A stage's logic, free of streams. */
export interface Machine<In, Out = unknown> {
  push(item: In): Output<Out>;
  flush?(): Output<Out>;
}

export interface DocumentMachine<In> extends Machine<In> {
  start?(): Iterable<unknown>;
  pause?(pause: Pause): Iterable<unknown>;
}

/** The thin Transform over a machine. */
export function transformOf<In>(machine: Machine<In>, options: TransformOptions = STAGE): Transform {
  const run = (stream: Transform, step: () => Output<unknown> | undefined, done: TransformCallback): void => {
    const deliver = (items: Iterable<unknown> = []): void => {
      for (const item of items) stream.push(item);
    };
    try {
      const output = step();
      if (output instanceof Promise) return void output.then(deliver).then(() => done(), done);
      deliver(output);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
  return new Transform({
    ...options,
    transform(item: In, _encoding, done) {
      run(this, () => machine.push(item), done);
    },
    flush(done) {
      run(this, () => machine.flush?.(), done);
    },
  });
}

/** A stage that gives each document a new machine, feeds it the items of some types, and passes the others on. */
export function perDocument<Opened extends Open, In extends { readonly type: string }>(
  types: readonly In["type"][],
  create: (open: Opened) => DocumentMachine<In>,
  options?: TransformOptions,
): Transform {
  let machine: DocumentMachine<In>;
  const push = (item: { readonly type: string }): Output<unknown> => {
    if (types.includes(item.type)) return machine.push(item as In);
    if (item.type === "open") return [item, ...((machine = create(item as Opened)).start?.() ?? [])];
    if (item.type === "pause") return [...(machine.pause?.(item as Pause) ?? []), item];
    if (item.type !== "close") return [item];
    const rest = machine.flush?.() ?? [];
    return rest instanceof Promise ? rest.then((items) => [...items, item]) : [...rest, item];
  };
  return transformOf({ push }, { ...STAGE, ...options });
}

/** Stages as one Duplex. Unlike a bare `stream.compose`, it can be destroyed without an error listener. */
export function compose(...stages: Duplex[]): Duplex {
  const composed = composeStreams(...(stages as [Duplex, ...Stages]));
  return composed.on("error", (error) => {
    if (error.name !== "AbortError" && composed.listenerCount("error") === 1) throw error;
  });
}
