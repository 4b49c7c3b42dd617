import { randomUUID } from "node:crypto";
import { open, rm, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Duplex } from "node:stream";

/** What a spool holds in memory before it needs a file. */
const MEMORY_BYTES = 1 << 18;
const READ_BYTES = 1 << 16;

/** The disk space that a server's spools share. */
export interface SpoolRoom {
  readonly each: number;
  free: number;
}

/**
 * Takes a body as fast as it comes, and keeps in a file what the reader is not ready for. Many clients read nothing until
 * they have sent everything, and a client's leaving shows only after the bytes that it sent. With no room, the sender waits.
 */
export class Spool extends Duplex {
  readonly #room: SpoolRoom;
  #file: FileHandle | undefined;
  #written = 0;
  #read = 0;
  #isWanted = true;
  /** The sender's next chunk, or null for its end. */
  #next: { readonly chunk: Buffer | null; readonly done: () => void } | undefined;
  #isFull = false;
  #pumping: Promise<void> = Promise.resolve();

  constructor(room: SpoolRoom) {
    super({ highWaterMark: MEMORY_BYTES });
    this.#room = room;
  }

  /** Whether the sender is kept waiting. */
  get isFull(): boolean {
    return this.#isFull;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.#next = { chunk, done };
    this.#pump();
  }

  override _final(done: () => void): void {
    this.#next = { chunk: null, done };
    this.#pump();
  }

  override _read(): void {
    this.#isWanted = true;
    this.#pump();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    void this.#pumping.then(() => this.#release()).then(() => done(error), done);
  }

  #pump(): void {
    this.#pumping = this.#pumping.then(() => this.#move()).catch((error: unknown) => void this.destroy(error as Error));
  }

  async #move(): Promise<void> {
    while (!this.destroyed && this.#isWanted && this.#read < this.#written) {
      const length = Math.min(READ_BYTES, this.#written - this.#read);
      const { buffer, bytesRead } = await this.#file!.read(Buffer.allocUnsafe(length), 0, length, this.#read);
      if ((this.#read += bytesRead) === this.#written) await this.#release();
      this.#give(buffer.subarray(0, bytesRead));
    }
    if (this.destroyed || !this.#next) return;
    const { chunk, done } = this.#next;
    if (this.#written === 0 && (this.#isWanted || chunk === null)) this.#give(chunk);
    else if (chunk === null || (this.#isFull = !(await this.#store(chunk)))) return;
    [this.#next, this.#isFull] = [undefined, false];
    done();
  }

  #give(chunk: Buffer | null): void {
    // `push` may call `_read` before it returns.
    this.#isWanted = false;
    if (this.push(chunk)) this.#isWanted = true;
  }

  /** A disk that is full or read-only is no room, and no failure. */
  async #store(chunk: Buffer): Promise<boolean> {
    if (this.#written + chunk.length > this.#room.each || chunk.length > this.#room.free) return false;
    this.#room.free -= chunk.length;
    const isStored = await this.#append(chunk).catch(() => false);
    if (isStored) this.#written += chunk.length;
    else this.#room.free += chunk.length;
    return isStored;
  }

  async #append(chunk: Buffer): Promise<boolean> {
    if (!this.#file) {
      const path = join(tmpdir(), `coref-stream-${randomUUID()}`);
      this.#file = await open(path, "wx+", 0o600);
      // With no name, it cannot be opened by others, nor outlast a crash.
      await rm(path);
    }
    return (await this.#file.write(chunk, 0, chunk.length, this.#written)).bytesWritten === chunk.length;
  }

  async #release(): Promise<void> {
    const file = this.#file;
    this.#room.free += this.#written;
    [this.#file, this.#written, this.#read] = [undefined, 0, 0];
    await file?.close();
  }
}
