/** Frames are kept until a pong shows that they have arrived, and for this many characters more. */
const MARGIN = 1 << 20;
/** More than the buffers of a connection hold. It bounds what a client that never answers a ping can cost. */
const MOST = 16 << 20;

/** The frames that a client may have missed, by their numbers from 0. */
export class Backlog {
  readonly #frames = new Map<number, string>();
  #first = 0;
  #confirmed = 0;
  #length = 0;

  /** How many frames there have been. */
  get count(): number {
    return this.#first + this.#frames.size;
  }

  add(frame: string): void {
    this.#frames.set(this.count, frame);
    this.#length += frame.length;
    while (this.#length > (this.#first < this.#confirmed ? MARGIN : MOST)) {
      this.#length -= this.#frames.get(this.#first)!.length;
      this.#frames.delete(this.#first++);
    }
  }

  confirm(count: number): void {
    if (count > this.#confirmed && count <= this.count) this.#confirmed = count;
  }

  /** What a client that has seen so many lacks, unless some of that is gone. */
  after(seen: number): string[] | undefined {
    const isKept = Number.isInteger(seen) && seen >= this.#first && seen <= this.count;
    return isKept ? [...this.#frames.values()].slice(seen - this.#first) : undefined;
  }
}
