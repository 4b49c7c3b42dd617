import { byId, element, paint } from "./dom.js";
import type { Scene } from "./scene.js";

const LONGEST_WORDS = 36;

export function shortened(words: string): string {
  return words.length > LONGEST_WORDS ? `${words.slice(0, LONGEST_WORDS - 1).trimEnd()}…` : words;
}

/** The bar under the text: who the chosen mention or quote is and how sure that is, and how far along the trail it lies. */
export function drawBar(scene: Scene): void {
  const { story, trail, mark, focus } = scene;
  const at = mark && trail ? trail.spans.indexOf(mark) + 1 : 0;
  const total = trail?.spans.length ?? 0;
  byId("trail").textContent = trail?.label ?? "Choose a name, a mention or a quote.";
  byId("position").textContent = !trail ? "" : total === 0 ? "none" : at > 0 ? `${at} of ${total}` : `${total}`;
  for (const id of ["previous", "next"]) byId(id).hidden = total === 0;
  byId("release").hidden = !trail && !mark;
  byId("doubtful").ariaPressed = `${focus.only === "doubtful"}`;

  const owner = mark ? story.ownerOf(mark) : story.figure(focus.who);
  byId("inspector").hidden = !mark && !owner;
  byId("about").replaceChildren(...aboutMark(scene));
  byId("give").hidden = !mark;
  byId("confirm").hidden = !mark || !owner || story.scoreOf(mark) === undefined;
  byId("edit").hidden = !owner;
}

function aboutMark({ story, palette, mark }: Scene): (Node | string)[] {
  if (!mark) return [];
  const [owner, score, addressee] = [story.ownerOf(mark), story.scoreOf(mark), story.figure(mark.addressee)];
  if (!owner) return ["The speaker is unknown."];
  const name = paint(element("b", { className: "dotted" }, owner.name), palette.colourOf(owner));
  const sureness = element("span", { className: "score" }, score === undefined ? "your choice" : `${score}% sure`);
  if (mark.kind !== "quote") return [`“${shortened(story.book.textOf(mark))}” is `, name, " ", sureness];
  return ["Said by ", name, addressee && addressee !== owner ? ` to ${addressee.name} ` : " ", sureness];
}
