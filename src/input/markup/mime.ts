import { CorefError } from "../../errors.js";
import { endsLine } from "../../text/lines.js";

export const MAX_PART_DEPTH = 50;
export const MAX_HEADER_LENGTH = 1 << 20;

/** A header's fields, by their names in lower case, each on one line. */
export type Fields = ReadonlyMap<string, string>;

export interface BodyPart {
  readonly type: string;
  readonly charset: string;
  readonly transferEncoding: string;
  readonly isAttachment: boolean;
}

export interface MimeHandler {
  /** A message's header has ended. Messages that are attached to it, or follow it in a mailbox, have their own. */
  message(fields: Fields, inMailbox: boolean): void;
  /** Returns whether the part's lines are wanted. */
  part(part: BodyPart): boolean;
  body(line: string): void;
  endPart(): void;
  /** A line that is no wanted part's. */
  other(line: string): void;
}

/** Follows a mail's structure line by line. Mail libraries decode a whole message, and tell no places in it. */
export class MimeWalker {
  readonly #handler: MimeHandler;
  readonly #name: string;
  readonly #boundaries: string[] = [];
  #state: "message header" | "part header" | "wanted" | "other" = "message header";
  #header = "";
  #atLineStart = true;
  #afterBlank = true;
  #inMailbox: boolean | undefined;

  constructor(handler: MimeHandler, name: string) {
    this.#handler = handler;
    this.#name = name;
  }

  push(line: string): void {
    const [atLineStart, afterBlank] = [this.#atLineStart, this.#afterBlank];
    this.#atLineStart = endsLine(line);
    this.#afterBlank = atLineStart && line.trim() === "";
    const partsMessages = atLineStart && afterBlank && /^From \S+ +\w{3} \w{3} /.test(line);
    if (!this.#afterBlank) this.#inMailbox ??= partsMessages;
    const boundary =
      atLineStart && line.startsWith("--")
        ? this.#boundaries.findLastIndex((own) => line.trimEnd() === own || line.trimEnd() === `${own}--`)
        : -1;

    if (partsMessages && this.#inMailbox) this.#begin("message header", 0);
    else if (boundary >= 0 && line.trimEnd() === this.#boundaries[boundary]) this.#begin("part header", boundary + 1);
    else if (boundary >= 0) this.#begin("other", boundary);
    else if (this.#state === "wanted") return this.#handler.body(line);
    else if (this.#state !== "other") return this.#readHeader(line, atLineStart);
    this.#handler.other(line);
  }

  flush(): void {
    if (this.#header !== "") this.#endHeader();
    this.#begin("other", 0);
  }

  #begin(state: "message header" | "part header" | "other", depth: number): void {
    if (this.#state === "wanted") this.#handler.endPart();
    [this.#state, this.#header, this.#boundaries.length] = [state, "", depth];
  }

  #readHeader(line: string, atLineStart: boolean): void {
    if (this.#afterBlank && this.#header === "" && this.#state === "message header") return this.#handler.other(line);
    const isField = !this.#afterBlank && (!atLineStart || /^(?:[!-9;-~]+ ?:|[ \t])/.test(line));
    if (isField) this.#header += line;
    if (this.#header.length > MAX_HEADER_LENGTH)
      throw new CorefError("ERR_LIMIT", `${this.#name} has a header over the limit of ${MAX_HEADER_LENGTH >> 20} MB.`);
    if (isField || this.#afterBlank) this.#handler.other(line);
    if (isField) return;
    this.#endHeader();
    // A mail that was typed or pasted may lack the blank line before its text.
    if (!this.#afterBlank) this.push(line);
  }

  #endHeader(): void {
    const fields = fieldsOf(this.#header);
    if (this.#state === "message header") this.#handler.message(fields, this.#inMailbox ?? false);
    const contentType = fields.get("content-type") ?? "";
    const type = /^[\w.+-]+\/[\w.+-]+/.exec(contentType)?.[0].toLowerCase() ?? "text/plain";
    if (/^multipart\/encrypted$|pkcs7-mime$/.test(type))
      throw new CorefError(
        "ERR_BINARY",
        `${this.#name} is an encrypted mail. Save it decrypted from your mail program.`,
      );
    const boundary = type.startsWith("multipart/") ? parameter(contentType, "boundary") : undefined;
    if (boundary !== undefined && this.#boundaries.push(`--${boundary}`) > MAX_PART_DEPTH)
      throw new CorefError("ERR_LIMIT", `${this.#name} nests its parts more than ${MAX_PART_DEPTH} deep.`);
    const part: BodyPart = {
      type,
      charset: parameter(contentType, "charset") ?? "utf-8",
      transferEncoding: fields.get("content-transfer-encoding")?.toLowerCase() ?? "7bit",
      isAttachment: /^attachment/i.test(fields.get("content-disposition") ?? ""),
    };
    this.#header = "";
    this.#state = type === "message/rfc822" ? "message header" : this.#handler.part(part) ? "wanted" : "other";
  }
}

function fieldsOf(header: string): Fields {
  const lines = header.replace(/(?:\r\n?|\n)[ \t]+/g, " ").matchAll(/^([^:\r\n]+):(.*)/gm);
  return new Map(Array.from(lines, ([, name, value]) => [name!.trim().toLowerCase(), value!.trim()]));
}

function parameter(field: string, name: string): string | undefined {
  const [, quoted, bare] = new RegExp(`;\\s*${name}\\s*=\\s*(?:"([^"]*)"|([^\\s;]+))`, "i").exec(field) ?? [];
  return quoted ?? bare;
}
