import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { CorefError } from "../errors.js";

const FORMAT_VERSION = 1;
const RECEIPT = "receipt.json";

const Stored = v.object({
  format: v.number(),
  /** Of the input, the options and the model. */
  fingerprint: v.string(),
  /** By extension. `size` is -1 from just before an output appears until it is known to be whole. */
  outputs: v.record(v.string(), v.object({ size: v.number(), options: v.string() })),
  failedRecords: v.number(),
});

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** What one input's results were made from. It lives in a hidden folder, with their unfinished files. */
export class Receipt {
  private constructor(
    private readonly folder: string,
    private readonly stem: string,
    private readonly stored: v.InferOutput<typeof Stored>,
  ) {}

  /** Removes the unfinished files of an earlier run, and results that were made from anything else. */
  static async open(out: string, name: string, fingerprint: string): Promise<Receipt> {
    const [folder, stem] = [join(out, ".coref-stream", digest(name).slice(0, 24)), join(out, name)];
    await mkdir(folder, { recursive: true });
    for (const file of await readdir(folder)) if (file !== RECEIPT) await rm(join(folder, file), { force: true });
    const json: unknown = await readFile(join(folder, RECEIPT), "utf8")
      .then(JSON.parse)
      .catch(() => undefined);
    const found = v.is(Stored, json) ? json : undefined;
    if (found && found.format > FORMAT_VERSION)
      throw new CorefError("ERR_FILE", `${out} was written by a later coref-stream. Upgrade, or use another --out.`);
    if (found?.fingerprint === fingerprint) return new Receipt(folder, stem, found);
    for (const extension of Object.keys(found?.outputs ?? {}))
      await rm(`${stem}.${basename(extension)}`, { force: true });
    return new Receipt(folder, stem, { format: FORMAT_VERSION, fingerprint, outputs: {}, failedRecords: 0 });
  }

  get failedRecords(): number {
    return this.stored.failedRecords;
  }

  async has(extension: string, options: string): Promise<boolean> {
    const noted = this.stored.outputs[extension];
    const size = await stat(`${this.stem}.${extension}`).then(
      (file) => file.size,
      () => undefined,
    );
    return noted?.options === options && noted.size === size;
  }

  temporaryPath(): string {
    return join(this.folder, `${randomUUID()}.part`);
  }

  /** Moves finished files into place. The receipt names each before it appears, so none is ever unaccounted for. */
  async deliver(
    files: readonly { temporary: string; extension: string }[],
    options: string,
    failedRecords: number,
  ): Promise<void> {
    this.stored.failedRecords = failedRecords;
    for (const { extension } of files) this.stored.outputs[extension] = { size: -1, options };
    await this.save();
    await mkdir(dirname(this.stem), { recursive: true });
    for (const { temporary, extension } of files) {
      this.stored.outputs[extension]!.size = (await stat(temporary)).size;
      await rename(temporary, `${this.stem}.${extension}`);
    }
    await this.save();
  }

  private async save(): Promise<void> {
    const temporary = this.temporaryPath();
    await writeFile(temporary, JSON.stringify(this.stored));
    await rename(temporary, join(this.folder, RECEIPT));
  }
}
