import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { bodyOf, escaped } from "./markup.js";

type Page = "book" | "live";

/** What the build has bundled, so that a page needs no other file. */
function bundled(name: string): string {
  return readFileSync(new URL(`../../dist/page/bundle/${name}`, import.meta.url), "utf8");
}

function opening(title: string, page: Page): string {
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  const style = bundled("style.css");
  const allowed = `script-src ${hash(bundled(`${page}-main.js`))}; style-src ${hash(style)}; img-src data:`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}${page === "live" ? "; connect-src 'self'" : ""}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
${bodyOf(title, page)}
`;
}

function closing(page: Page): string {
  return `<script type="module">${bundled(`${page}-main.js`)}</script>\n</html>\n`;
}

export function livePage(): string {
  return opening("coref-stream", "live") + closing("live");
}

/** Everything up to a reading view's steps, which follow one to a line. */
export function bookPageStart(title: string): string {
  return `${opening(title, "book")}<script type="application/x-ndjson" id="steps">\n`;
}

/** `digest` tells this result from any other. */
export function bookPageEnd(digest: string): string {
  return `</script>\n<template id="digest" data-digest="${digest}"></template>\n${closing("book")}`;
}
