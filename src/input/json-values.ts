import { getManyValues, none } from "stream-chain/defs.js";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { CorefError, messageOf } from "../errors.js";
import { Decoder, type Chunk } from "./decoder.js";
import { MAX_RECORD_LENGTH } from "./records.js";

const MARKS: Partial<Record<Token["name"], string>> = {
  startObject: "{",
  endObject: "}",
  startArray: "[",
  endArray: "]",
  startString: '"',
  endString: '"',
  nullValue: "null",
  trueValue: "true",
  falseValue: "false",
};

/** A token of one of the outermost array's values, or of a value that stands alone. */
export interface ValueToken {
  readonly token: Token;
  /** As JSON, with numbers as they were written, and with any comma before it. */
  readonly written: string;
  /** How deep in its value the parser is after it. The value is whole at 0. */
  readonly depth: number;
}

/** Goes through the values of a JSON array, or of JSON values in a row. All before a fault is given before it is thrown. */
export class JsonValues {
  inArray = false;
  /** Whether there has been an outermost array. */
  hadArray = false;
  readonly #name: string;
  readonly #decoder: Decoder;
  readonly #parse = jsonParser({
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
    jsonStreaming: true,
    maxPackedLength: MAX_RECORD_LENGTH,
  });
  #depth = 0;
  #needsComma = false;
  #line = 1;

  constructor(name: string, encoding: string) {
    this.#name = name;
    this.#decoder = new Decoder(name, encoding);
  }

  /** The parser and the decoder give nothing of a chunk with a fault, so they get it cut after each "}" and line end. */
  *push(chunk: Chunk): Generator<ValueToken> {
    const view =
      typeof chunk === "string" ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    for (const { index, 0: part } of view.matchAll(/[^}\n]*[}\n]\0?|[^}\n]+/g)) {
      const text = this.#decoder.decode(typeof chunk === "string" ? part : chunk.subarray(index, index + part.length));
      yield* this.#read(text);
      if (text.endsWith("\n")) this.#line++;
    }
  }

  *flush(): Generator<ValueToken> {
    yield* this.#read(this.#decoder.decode());
    yield* this.#read(none);
  }

  *#read(text: string | typeof none): Generator<ValueToken> {
    for (const token of this.#tokensOf(text)) {
      const { name } = token;
      if (this.#depth === 0 && name === (this.inArray ? "endArray" : "startArray")) {
        this.inArray = !this.inArray;
        this.hadArray = true;
        continue;
      }
      const [opens, closes] = [name.startsWith("start"), name.startsWith("end")];
      const comma = this.#needsComma && !closes && this.#depth > 0 ? "," : "";
      this.#needsComma = !opens && name !== "keyValue" && name !== "stringChunk";
      this.#depth += opens ? 1 : closes ? -1 : 0;
      yield { token, written: comma + written(token), depth: this.#depth };
    }
  }

  #tokensOf(text: string | typeof none): Token[] {
    try {
      const parsed = this.#parse(text as string);
      return parsed === none ? [] : getManyValues(parsed);
    } catch (error) {
      const detail = messageOf(error).replace(/^parser(?: cannot parse input)?(?::| has) /i, "");
      const cause =
        text === none
          ? "it is cut off"
          : /^\s*\]/.test(text) && this.#depth === 0
            ? 'a comma stands before the "]"'
            : detail;
      throw new CorefError("ERR_SYNTAX", `${this.#name} is not valid JSON in line ${this.#line}: ${cause}.`);
    }
  }
}

function written(token: Token): string {
  if (token.name === "keyValue") return `${JSON.stringify(token.value)}:`;
  if (token.name === "stringChunk") return JSON.stringify(token.value).slice(1, -1);
  return token.name === "numberValue" ? token.value : MARKS[token.name]!;
}
