import { readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";

/** A file of a model's weights, in memory that all threads read. */
export interface SharedFile {
  readonly path: string;
  readonly data: Uint8Array;
}

function weightFilesIn(folder: string): string[] {
  return readdirSync(folder).filter((file) => file.endsWith(".weights"));
}

/** A folder that cannot be read counts as empty, since loading it will fail. */
export function weightBytesOf(folder: string): number {
  try {
    return weightFilesIn(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  } catch {
    return 0;
  }
}

export function shareWeights(folder: string): Promise<SharedFile[]> {
  return Promise.all(
    weightFilesIn(folder).map(async (path) => {
      const file = await open(join(folder, path));
      try {
        const data = new Uint8Array(new SharedArrayBuffer((await file.stat()).size));
        for (let at = 0, count = 1; count > 0; at += count)
          count = (await file.read(data, at, data.length - at)).bytesRead;
        return { path, data };
      } finally {
        await file.close();
      }
    }),
  );
}
