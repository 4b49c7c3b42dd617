import { TextDecoder } from "@exodus/bytes/encoding.js";

/** Some of a line's source, and the characters that it stands for. */
export type Run = readonly [source: string, text: string];

/** Each character has a run of its own. An empty line ends the text. */
export function quotedPrintable(encoding: string): (line: string) => Run[] {
  const decoder = new TextDecoder(encoding);
  /** The source of a character that lacks some of its bytes. */
  let begun = "";
  return (line) => {
    const runs: Run[] = [];
    for (const [source] of line.matchAll(/=[\dA-F]{2}|=[ \t]*(?:\r\n?|\n)|=|[^=]+|$/gi)) {
      const isSoftBreak = /^=\s/.test(source);
      if (/^=\w\w$/.test(source)) {
        const text = decoder.decode(Buffer.from(source.slice(1), "hex"), { stream: true });
        begun += source;
        if (text === "") continue;
        runs.push([begun, text]);
        begun = "";
      } else if (begun !== "" && (isSoftBreak || (source === "" && line !== ""))) begun += source;
      else {
        if (begun !== "") runs.push([begun, decoder.decode()]);
        if (source !== "") runs.push([source, isSoftBreak ? "" : source]);
        begun = "";
      }
    }
    return runs;
  };
}

export function base64(encoding: string): (line: string) => Run[] {
  const decoder = new TextDecoder(encoding);
  let rest = "";
  return (line) => {
    const digits = rest + line.replace(/\s/g, "");
    const whole = digits.length - (digits.length % 4);
    rest = digits.slice(whole);
    return [[line, decoder.decode(Buffer.from(digits.slice(0, whole), "base64"), { stream: true })]];
  };
}
