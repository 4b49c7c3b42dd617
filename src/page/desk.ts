import type { Book } from "./model/book.js";
import { Story, type Edit } from "./model/story.js";

/** One thing that the user did, in words and as edits. */
export interface Change {
  readonly label: string;
  readonly edits: readonly Edit[];
}

/** A document, and the user's work on it. */
export interface Desk {
  readonly story: Story;
  /** What has been changed, the latest last. */
  readonly labels: readonly string[];
  change(change: Change): void;
  undo(): void;
}

/** Browsers may forbid storage, or run out of it. The page works on without. */
export function stored<T>(
  kind: "localStorage" | "sessionStorage",
  key: string,
): { get(): T | undefined; set(value: T): boolean } {
  return {
    get() {
      try {
        return (JSON.parse(window[kind].getItem(key) ?? "null") as T | null) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        window[kind].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** For a finished book. The changes are kept in the browser, under a key that only this very result has. */
export class BookDesk implements Desk {
  story: Story;
  readonly #book: Book;
  readonly #store: ReturnType<typeof stored<Change[]>>;
  readonly #changes: Change[];

  constructor(book: Book, key: string) {
    this.#book = book;
    this.#store = stored("localStorage", `coref-stream ${key}`);
    this.#changes = this.#store.get() ?? [];
    this.story = this.#replay();
  }

  get labels(): string[] {
    return this.#changes.map(({ label }) => label);
  }

  change(change: Change): void {
    this.#changes.push(change);
    this.#save();
  }

  undo(): void {
    this.#changes.pop();
    this.#save();
  }

  #save(): void {
    this.story = this.#replay();
    // What cannot be kept must not be left behind unasked.
    window.onbeforeunload = this.#store.set(this.#changes) ? null : (event) => event.preventDefault();
  }

  #replay(): Story {
    return new Story(
      this.#book,
      this.#changes.flatMap(({ edits }) => edits),
    );
  }
}
