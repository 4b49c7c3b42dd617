import { SaxesParser } from "saxes";
import { CorefError } from "../../errors.js";
import { ElementReader } from "./elements.js";
import type { MarkupReader, Reading } from "./reading.js";
import type { ReaderContext } from "./stage.js";
import { xmlRoleOf } from "./vocabularies.js";

/** An entity that stands for one word or one character. No other is expanded, and none is ever fetched. */
const SIMPLE_ENTITY = /<!ENTITY\s+([\w.-]+)\s+["']([\p{L}\p{N}]{1,40}|[^"'<&])["']\s*>/gu;
/** What does no harm to the text, and editors leave in files that they open without complaint. */
const HARMLESS = /undefined entity|XML declaration must be at the start/;

/** A parser that throws a clear error where the XML is not well formed. */
export function checkedParser(name: string): SaxesParser {
  const parser = new SaxesParser();
  parser.on("error", ({ message }) => {
    if (HARMLESS.test(message)) return;
    const problem = message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 200);
    throw new CorefError("ERR_SYNTAX", `${name} is not well-formed XML: ${problem}, in line ${parser.line}.`);
  });
  return parser;
}

/** Reads XML with TEI's structure. One parser checks it, and another, which knows where each text stands, reads it. */
export class XmlReader implements MarkupReader {
  readonly #reading: Reading;
  readonly #checker: SaxesParser;
  readonly #elements: ElementReader;

  constructor(reading: Reading, { name }: ReaderContext) {
    const declared = new Map<string, string>();
    const entities = (entity: string): string => declared.get(entity) ?? entity.replace(/\./g, "_");
    this.#reading = reading;
    this.#elements = new ElementReader(reading, { isXml: true, roleOf: xmlRoleOf, entities }, name);
    this.#checker = checkedParser(name);
    this.#checker.on("doctype", (doctype) => {
      for (const [, entity, value] of doctype.matchAll(SIMPLE_ENTITY)) declared.set(entity!, value!);
    });
  }

  push(line: string): void {
    this.#checker.write(line);
    this.#reading.add(line);
    this.#elements.write(line);
  }

  flush(): void {
    this.#checker.close();
    this.#elements.end();
  }
}
