import type { IncomingMessage } from "node:http";
import type { Character } from "../cast.js";
import { CorefError } from "../errors.js";
import { castOf } from "../input/cast-file.js";
import type { Body } from "./body.js";

/** The most bytes of a body that has to be read whole: five times War and Peace. */
export const MAX_WHOLE_BODY = 16 << 20;

export async function readWhole(body: Body): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let received = 0;
  for await (const chunk of body.bytes()) {
    if ((received += chunk.length) > MAX_WHOLE_BODY) {
      const advice = "Send a longer text to /v1/resolve as the body itself";
      throw new CorefError("ERR_LIMIT", `This body may have at most ${MAX_WHOLE_BODY >> 20} MB. ${advice}.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

interface Input {
  readonly bytes: AsyncIterable<Buffer> | Iterable<Buffer>;
  readonly cast?: Character[] | undefined;
}

/** What a request asks to be resolved: its body, or the `text` of a form, which may also bring a `cast`. */
export async function inputOf(request: IncomingMessage, body: Body): Promise<Input> {
  const type = request.headers["content-type"] ?? "";
  if (!/^multipart\/form-data\b/i.test(type)) return { bytes: body.bytes() };
  const whole = new Response(new Uint8Array(await readWhole(body)), { headers: { "content-type": type } });
  const form = await whole.formData().catch((): never => {
    throw new CorefError("ERR_SYNTAX", "The body is not the multipart/form-data that its content type says.");
  });
  const [text, cast] = [form.get("text"), form.get("cast")];
  const names = [...form.keys()];
  if (text === null || names.length !== (cast === null ? 1 : 2))
    throw new CorefError("ERR_SYNTAX", 'A form needs one field "text", and may have one field "cast".');
  return {
    bytes: [Buffer.from(await new Blob([text]).arrayBuffer())],
    cast: cast === null ? undefined : castOf(new Uint8Array(await new Blob([cast]).arrayBuffer()), "cast"),
  };
}
