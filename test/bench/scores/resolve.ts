import { Readable } from "node:stream";
import type { Engine } from "../../../src/engine.js";
import type { CorefEvent } from "../../../src/events.js";
import { settingsOf, type StreamOptions } from "../../../src/options.js";
import { Collector, type Resolution } from "../../../src/output/collector.js";
import { eventStream } from "../../../src/pipeline.js";

export async function eventsOf(
  engine: Engine,
  source: string | Readable,
  options: StreamOptions = {},
): Promise<CorefEvent[]> {
  const input = typeof source === "string" ? Readable.from([source]) : source;
  return (await input.pipe(eventStream(engine, settingsOf(options))).toArray()) as CorefEvent[];
}

export function resolutionsOf(events: readonly CorefEvent[]): Resolution[] {
  const collector = new Collector();
  return events.flatMap((event) => collector.push(event));
}
