import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { STYLE } from "./style.js";

/** The browser's modules, each after those it imports. */
const MODULES = ["steps", "story", "dom", "text-view", "cast-view", "network-view", "reader"];

/** The compiled modules as one script, so that the page needs no other file. */
function script(live: boolean): string {
  const sources = [...MODULES, live ? "live-main" : "book-main"].map((name) =>
    readFileSync(new URL(`../../dist/page/${name}.js`, import.meta.url), "utf8"),
  );
  return sources.join("").replace(/^import .*\r?\n|^export /gm, "");
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Everything up to the page's steps, which follow one to a line. */
export function pageStart({ title, lang, live }: { title: string; lang: string; live: boolean }): string {
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${hash(script(live))}; style-src ${hash(STYLE)}${live ? "; connect-src 'self'" : ""}`;
  const typing = `<textarea id="input" aria-label="Your text" placeholder="Type or paste English or German text" autofocus></textarea><p id="notice" role="status"></p>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
<aside>
<h1>${escaped(title)}</h1>
<input id="search" type="search" aria-label="Search the cast" placeholder="Search the cast ( / )">
<h2>Who appears where</h2>
<ul id="cast"></ul>
<section id="ties" hidden><h2>Who meets whom</h2><svg id="network" viewBox="-185 -100 370 200" role="img" aria-label="Network of the main characters"></svg></section>
</aside>
<main>
${live ? typing : ""}
<nav><span id="position" role="status"></span><button id="previous">Previous <kbd>p</kbd></button><button id="next">Next <kbd>n</kbd></button></nav>
<article id="text" lang="${lang}" tabindex="0" aria-label="The text"></article>
</main>
<script type="application/x-ndjson" id="steps">
`;
}

export function pageEnd(live: boolean): string {
  return `</script>\n<script type="module">${script(live)}</script>\n</html>\n`;
}
