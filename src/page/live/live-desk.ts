import type { Character } from "../../cast.js";
import { stored, type Change, type Desk } from "../desk.js";
import { Book } from "../model/book.js";
import { correctionsOf } from "../model/corrections-file.js";
import { Story, type Edit } from "../model/story.js";

/** For a text that may change. Each correction is at once put in the form of a cast, and the text is read again with that. */
export class LiveDesk implements Desk {
  story = new Story(new Book([]));
  readonly #store = stored<{ label: string; cast: Character[] }[]>("sessionStorage", "coref-stream corrections");
  readonly #history = this.#store.get() ?? [];
  readonly #readAgain: () => void;
  /** Those made since the book was read. */
  #edits: (readonly Edit[])[] = [];

  constructor(readAgain: () => void) {
    this.#readAgain = readAgain;
  }

  get labels(): string[] {
    return this.#history.map(({ label }) => label);
  }

  get cast(): Character[] {
    return this.#history.at(-1)?.cast ?? [];
  }

  take(book: Book): void {
    this.#edits = [];
    this.story = new Story(book);
  }

  change({ label, edits }: Change): void {
    this.#edits.push(edits);
    this.story = new Story(this.story.book, this.#edits.flat());
    this.#history.push({ label, cast: correctionsOf(this.story, false) });
    this.#save();
  }

  undo(): void {
    this.#edits.pop();
    this.story = new Story(this.story.book, this.#edits.flat());
    this.#history.pop();
    this.#save();
  }

  /** For a new text. Like any change, it can be undone. */
  clear(): void {
    if (this.cast.length > 0) this.#history.push({ label: "Earlier corrections set aside", cast: [] });
    this.#save();
  }

  #save(): void {
    this.#store.set(this.#history);
    this.#readAgain();
  }
}
