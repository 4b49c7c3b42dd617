import { ElementReader } from "./elements.js";
import type { MarkupReader, Reading } from "./reading.js";
import type { ReaderContext } from "./stage.js";
import { HTML } from "./vocabularies.js";

/** Reads a web page, or a part of one. */
export class HtmlReader implements MarkupReader {
  readonly #reading: Reading;
  readonly #elements: ElementReader;

  constructor(reading: Reading, { name }: Pick<ReaderContext, "name">) {
    this.#reading = reading;
    this.#elements = new ElementReader(reading, HTML, name);
  }

  push(line: string): void {
    this.#reading.add(line);
    this.#elements.write(line);
  }

  flush(): void {
    this.#elements.end();
  }
}
