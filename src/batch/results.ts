/** The rule of an output folder: a result gives way only to a finished one from the same input, and a user's file to none. */
import { existsSync } from "node:fs";
import { link, lstat, mkdir, realpath, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CorefError } from "../errors.js";
import { checksum, hidden, ifMissing, moveTo } from "./folder.js";
import { addReceipt, isSameInput, looksUntouched, readReceipts, type Receipt, type Source } from "./receipts.js";

/** A file that stands where a result belongs. */
interface Found {
  /** `made` is as a batch wrote it, `changed` was a result once, and no receipt knows of a `foreign` one. */
  readonly state: "made" | "changed" | "foreign" | "format 1";
  readonly sha256: string | undefined;
  /** Those that describe it, or described it before it was changed. */
  readonly receipts: readonly Receipt[];
  /** Whether this run reads it as its cast. */
  readonly isCast: boolean;
}

export interface Wanted {
  readonly out: string;
  readonly name: string;
  readonly source: Source;
  readonly fingerprint: string;
  readonly extensions: readonly string[];
  /** The real path of `--cast`. */
  readonly castPath: string | undefined;
}

/** Finished files, by extension, from one pass over the input. */
export interface Made {
  readonly parts: ReadonlyMap<string, string>;
  readonly documents: number;
  readonly failedRecords: number;
}

/** One input's results in the output folder, as they stood when last looked at. */
export class Results {
  readonly notes = new Set<string>();
  /** By extension: why a result that is wanted cannot be put in its place. */
  readonly obstacles = new Map<string, CorefError>();
  /** The most that any of the wanted results marks. */
  failedRecords = 0;
  /** The extensions to make. */
  missing: string[] = [];
  readonly #wanted: Wanted;
  #source: Source;
  #found = new Map<string, Found>();

  private constructor(wanted: Wanted) {
    this.#wanted = wanted;
    this.#source = wanted.source;
  }

  static async open(wanted: Wanted): Promise<Results> {
    const results = new Results(wanted);
    await results.#plan();
    return results;
  }

  get hasEarlier(): boolean {
    return this.#found.size > 0;
  }

  /** Looks again first, since the user or another run may have been at the folder while the model ran. */
  async deliver(made: Made): Promise<void> {
    const checksums = new Map<string, string>();
    for (const [extension, part] of made.parts) checksums.set(extension, await checksum(part));
    await this.#plan();
    for (const [extension, sha256] of checksums) {
      if (!this.missing.includes(extension)) continue;
      const obstacle = this.#obstacleTo(extension, sha256, made);
      if (obstacle) this.obstacles.set(extension, obstacle);
      else if (!(await this.#place(extension, sha256, made))) return this.deliver(made);
    }
  }

  async #plan(): Promise<void> {
    const { out, name, fingerprint, extensions } = this.#wanted;
    this.#found = await this.#survey();
    this.#checkOwner();
    this.missing = [];
    for (const extension of extensions) {
      const [path, found] = [this.#pathOf(extension), this.#found.get(extension)];
      const current = found?.receipts.find((receipt) => receipt.fingerprint === fingerprint);
      if (current) {
        this.failedRecords = Math.max(this.failedRecords, current.failedRecords);
        if (found!.state === "changed")
          this.notes.add(`${path} has been changed since it was made, and stays as it is.`);
        // The input has moved, and must be known at its new place when it is next edited.
        if (current.source.path !== this.#source.path)
          await addReceipt(out, name, { ...current, source: this.#source });
      } else if (found?.isCast) this.notes.add(`${path} is the cast of this run, and stays as it is.`);
      else if (found?.state === "changed")
        this.obstacles.set(extension, inTheWay(path, "is out of date, but has been changed since it was made"));
      else this.missing.push(extension);
    }
  }

  async #survey(): Promise<Map<string, Found>> {
    const { out, name, extensions, castPath } = this.#wanted;
    const known = (await readReceipts(out, name)).all.map(({ extension }) => extension);
    const files = [];
    for (const extension of new Set([...extensions, ...known])) {
      const path = this.#pathOf(extension);
      const stats = await lstat(path).catch(ifMissing);
      if (!stats) continue;
      const isCast = castPath !== undefined && castPath === (await realpath(path).catch(ifMissing));
      files.push({ extension, stats, isCast, sha256: stats.isFile() ? await checksum(path) : undefined });
    }
    // Read after the files, so that one which another run has just delivered has its receipt among these.
    const { all, format1 } = await readReceipts(out, name);
    return new Map(
      files.map(({ extension, stats, isCast, sha256 }): [string, Found] => {
        const ever = all.filter((receipt) => receipt.extension === extension);
        const matching = ever.filter((receipt) => receipt.sha256 === sha256);
        const found = (state: Found["state"], receipts: Receipt[] = []): [string, Found] => [
          extension,
          { state, sha256, receipts, isCast },
        ];
        if (matching.length > 0) return found("made", matching);
        if (ever.length > 0) return found("changed", ever.slice(0, 1));
        const old = format1.get(extension);
        return found(old ? (looksUntouched(stats, old) ? "format 1" : "changed") : "foreign");
      }),
    );
  }

  /** All results of one name are from one input. A copy of that input does not take them over while the original exists. */
  #checkOwner(): void {
    const { source } = this.#wanted;
    for (const [extension, { receipts }] of this.#found) {
      if (receipts.length === 0) continue;
      const owner = receipts.find((receipt) => isSameInput(receipt.source, source))?.source;
      if (!owner)
        throw new CorefError(
          "ERR_CONFLICT",
          `${this.#pathOf(extension)} is a result of another input, ${receipts[0]!.source.path}. For ${source.path}, use another --out, give it another name with --list, or delete the other's results.`,
        );
      if (owner.sha256 === source.sha256 && existsSync(owner.path)) this.#source = owner;
    }
  }

  #obstacleTo(extension: string, sha256: string, { documents, failedRecords }: Made): CorefError | undefined {
    const [path, found] = [this.#pathOf(extension), this.#found.get(extension)];
    if (!found || found.sha256 === sha256) return undefined;
    if (found.state === "foreign") return inTheWay(path, "was not made by a batch in this folder");
    // Records that an earlier run could read, and this one cannot, point to a wrong option such as the encoding.
    const [earlier] = found.receipts;
    const isComparable = earlier?.source.sha256 === this.#source.sha256 || documents === 0;
    if (!earlier || !isComparable || failedRecords <= earlier.failedRecords) return undefined;
    return inTheWay(path, `has ${earlier.failedRecords} failed records, and these options give ${failedRecords}`);
  }

  /** Returns false if a file has appeared in its place since the last look. */
  async #place(extension: string, sha256: string, { parts, failedRecords }: Made): Promise<boolean> {
    const { out, name, fingerprint } = this.#wanted;
    const [path, part, found] = [this.#pathOf(extension), parts.get(extension)!, this.#found.get(extension)];
    const isSame = found?.sha256 === sha256;
    if (found?.state === "format 1" && !isSame) {
      // Its receipt cannot prove that it is unchanged, or from this input.
      await moveTo(path, hidden(out, "earlier", `${name}.${extension}`)).catch(ifMissing);
      this.notes.add(`Results of an earlier version were made again. The old ones are in ${hidden(out, "earlier")}.`);
    }
    await addReceipt(out, name, { extension, sha256, source: this.#source, fingerprint, failedRecords });
    this.failedRecords = Math.max(this.failedRecords, failedRecords);
    if (isSame) return true;
    await mkdir(dirname(path), { recursive: true });
    // Unlike a rename, a link never replaces a file. Not every file system has them.
    const linking = found?.state === "made" ? undefined : await link(part, path).then(() => "done", codeOf);
    if (linking !== "done" && linking !== "EEXIST") await rename(part, path);
    return linking !== "EEXIST";
  }

  #pathOf(extension: string): string {
    return join(this.#wanted.out, `${this.#wanted.name}.${extension}`);
  }
}

function inTheWay(path: string, reason: string): CorefError {
  const remedy = "To have a new one made, move it away or use another --out.";
  return new CorefError("ERR_CONFLICT", `${path} ${reason}, so it stays as it is. ${remedy}`);
}

function codeOf({ code }: NodeJS.ErrnoException): string | undefined {
  return code;
}
