import { readCastFile } from "../input/cast-file.js";
import { settingsOf, type ResolverOptions } from "../options.js";
import type { FormatOptions } from "../output/format.js";
import { createFormat } from "../output/formats.js";
import { sortOptions, streamOptionsOf, type Request } from "../request.js";

/** The flags that several commands share, as the parser gives them. */
export interface Flags extends Omit<ResolverOptions, "cast" | "sections">, FormatOptions {
  readonly cast?: string;
  readonly sections?: string;
}

/** Sorts flags by whom they are for, reads the cast, and checks everything before any work starts. */
export async function readFlags({
  workers,
  device,
  cast,
  ...rest
}: Flags): Promise<{ request: Request; pool: ResolverOptions }> {
  const request = sortOptions({ ...rest, cast: cast === undefined ? undefined : await readCastFile(cast) });
  const pool = { workers, device };
  settingsOf(pool, streamOptionsOf(request));
  createFormat("events", request.output);
  return { request, pool };
}
