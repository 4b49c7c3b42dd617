import * as v from "valibot";
import { CorefError } from "../errors.js";
import { CLOSE, type Close, type Open, type Text } from "../items.js";
import type { Settings } from "../options.js";
import type { Machine } from "../streams.js";
import type { Chunk } from "./decoder.js";
import { JsonValues, type ValueToken } from "./json-values.js";
import { MAX_RECORD_LENGTH, TOO_LARGE } from "./records.js";
import { AnyTurn, turnItem } from "./turns.js";

const Messages = v.union([
  v.pipe(
    AnyTurn,
    v.transform((turn) => [turn]),
  ),
  v.pipe(
    v.object({ messages: v.array(AnyTurn) }),
    v.transform(({ messages }) => messages),
  ),
]);

/** Reads one conversation from an array of messages, or from a message a line. Its source is their texts, joined by line feeds. */
export function messagesReader({ doc, encoding }: Settings): Required<Machine<Chunk, Open | Text | Close>> {
  const values = new JsonValues(doc, encoding);
  const opening: Open[] = [{ type: "open", doc, encoding: "utf-8" }];
  /** The last message, which is followed by a line feed only if another comes. */
  let waiting: v.InferOutput<typeof AnyTurn> | undefined;
  let [source, number] = ["", 1];

  function* read(tokens: Iterable<ValueToken>): Generator<Open | Text> {
    yield* opening.splice(0);
    for (const { written, depth } of tokens) {
      if ((source += written).length > MAX_RECORD_LENGTH)
        throw new CorefError("ERR_LIMIT", `${doc}, message ${number}, ${TOO_LARGE}.`);
      if (depth > 0) continue;
      const { success, output } = v.safeParse(Messages, JSON.parse(source));
      if (!success)
        throw new CorefError(
          "ERR_SYNTAX",
          `${doc}, message ${number}, needs "role" and "content", or "speaker" and "text".`,
        );
      [source, number] = ["", number + 1];
      for (const turn of output) {
        if (waiting) yield turnItem(waiting, "\n");
        waiting = turn;
      }
    }
  }
  return {
    push: (chunk) => read(values.push(chunk)),
    flush: () => [...read(values.flush()), ...(waiting ? [turnItem(waiting, "")] : []), CLOSE],
  };
}
