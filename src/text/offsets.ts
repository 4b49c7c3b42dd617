export const OFFSET_UNITS = ["utf16", "codepoint", "byte"] as const;
export type OffsetUnit = (typeof OFFSET_UNITS)[number];

/** The length of a text in some unit. */
export type Measure = (text: string) => number;

export const utf16Length: Measure = (text) => text.length;

const codePointLength: Measure = (text) => text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);

/** `encoding` is a canonical name. Byte offsets are only offered for UTF-8, UTF-16 and single-byte encodings. */
export function measureFor(unit: OffsetUnit, encoding: string): Measure {
  if (unit === "codepoint") return codePointLength;
  if (unit === "byte" && encoding.startsWith("utf-16")) return (text) => 2 * text.length;
  return unit === "byte" && encoding === "utf-8" ? (text) => Buffer.byteLength(text) : utf16Length;
}
