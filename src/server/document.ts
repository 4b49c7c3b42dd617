import type { IncomingMessage, ServerResponse } from "node:http";
import { CorefError, messageOf } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { settingsOf, type StreamOptions } from "../options.js";
import { WholeDocument, type WholeOptions } from "../output/whole.js";
import { eventsOfString } from "../resolver.js";
import type { Body } from "./body.js";
import type { Context } from "./context.js";
import { readWhole } from "./form.js";

/** What a client may send. As with the query, nothing here names a file of the server's or sets its memory. */
export const FIELDS = [
  "text",
  "include",
  "replace",
  "chunkSize",
  "minScore",
  "cast",
  "classes",
  "doc",
  "lang",
  "input",
  "offsets",
] as const;

type Fields = StreamOptions & WholeOptions & { readonly text: string };

/** The library's `resolve`: one JSON object in, and one out. */
export async function resolveDocument(
  _request: IncomingMessage,
  body: Body,
  response: ServerResponse,
  url: URL,
  { engine, defaults, observe }: Context,
): Promise<void> {
  if (url.searchParams.keys().some((name) => name !== "token"))
    throw new CorefError("ERR_OPTION", "/v1/document takes its options in the body, not as parameters.");
  const { text, include, replace, chunkSize, minScore, ...options } = fieldsOf(await readWhole(body));
  const whole = new WholeDocument({ include, replace, chunkSize, minScore });
  const events = eventsOfString(engine, settingsOf(defaults, { doc: "body" }, options), text, body.signal);
  const result = await whole.read(
    events.map((event: CorefEvent) => {
      observe(event);
      return event;
    }),
  );
  response.writeHead(200, { "content-type": "application/json; charset=utf-8" }).end(`${JSON.stringify(result)}\n`);
}

function fieldsOf(bytes: Buffer): Fields {
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new CorefError("ERR_SYNTAX", `The body is not JSON in UTF-8 (${messageOf(error)}).`);
  }
  if (typeof (body as Partial<Fields> | null)?.text !== "string")
    throw new CorefError("ERR_SYNTAX", 'The body must be a JSON object with a string "text".');
  const entries = Object.entries(body as Fields).filter(([, value]) => value !== null);
  if (entries.some(([name]) => !(FIELDS as readonly string[]).includes(name)))
    throw new CorefError("ERR_OPTION", `Unknown field. The fields are ${FIELDS.join(", ")}.`);
  return Object.fromEntries(entries) as unknown as Fields;
}
