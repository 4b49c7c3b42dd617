import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sentencesOf, type Parser } from "./corpus.js";

/** Parses with a spaCy pipeline, once for each input. */
export function spacyParser(python: string, pipeline: string, cacheFolder: string): Parser {
  return (documents) => {
    const input = JSON.stringify(documents.map((words) => sentencesOf(words).map((s) => s.map((word) => word.text))));
    const cached = join(cacheFolder, `${createHash("sha256").update(input).digest("hex").slice(0, 16)}.json`);
    if (!existsSync(cached)) {
      const options = { input, maxBuffer: Infinity, cwd: join(import.meta.dirname, "..") };
      mkdirSync(cacheFolder, { recursive: true });
      writeFileSync(`${cached}.part`, execFileSync(python, ["-m", "coref_training.parse", pipeline], options));
      renameSync(`${cached}.part`, cached);
    }
    return JSON.parse(readFileSync(cached, "utf8")) as ReturnType<Parser>;
  };
}
