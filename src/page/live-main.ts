import { stored } from "./desk.js";
import { EXAMPLES } from "./live/examples.js";
import { LiveDesk } from "./live/live-desk.js";
import { Readings } from "./live/readings.js";
import { resolve, Trouble, type Job } from "./live/service.js";
import type { Book } from "./model/book.js";
import { correctionsOf, tableOf } from "./model/corrections-file.js";
import { Reader } from "./reader.js";
import { byId, counted, download } from "./views/dom.js";

const LANGUAGES: Readonly<Record<string, string>> = { en: "English", de: "German" };
const EXPORTS = { text: "resolved.txt", cast: "cast.csv", json: "result.json" };

const input = byId<HTMLTextAreaElement>("input");
const language = byId<HTMLSelectElement>("language");
const tokenForm = byId<HTMLFormElement>("token-form");
const draft = stored<{ text: string; lang: string }>("sessionStorage", "coref-stream text");
const token = stored<string>("sessionStorage", "coref-stream token");

const desk: LiveDesk = new LiveDesk(() => readings.now());
const reader = new Reader(desk);
const job = (): Job => ({ text: input.value, lang: language.value, cast: desk.cast });
const readings: Readings = new Readings(job, {
  working(share) {
    // A message about the connection stands until there is one.
    if (share > 0 || byId("status").className !== "passing")
      say(share > 0 && share < 1 ? `Reading… ${Math.floor(share * 100)}%` : "Reading…", "working");
  },
  read(book, isWhole) {
    // An open dialog is about the reading that it was opened on.
    const dialog = document.querySelector("dialog[open]");
    if (dialog && isWhole) dialog.addEventListener("close", () => readings.now(), { once: true });
    if (dialog) return;
    if (isWhole || book.text.length > desk.story.book.text.length) show(book, isWhole);
  },
  finished(words) {
    const { book, cast } = desk.story;
    const people = cast.length === 1 ? "1 person" : `${cast.length} people`;
    tokenForm.hidden = true;
    say(
      words === 0 ? "Ready." : `Done. Read as ${LANGUAGES[book.lang]}: ${counted(words, "word")}, ${people}.`,
      "done",
    );
  },
  failed,
});

function say(message: string, state: "working" | "done" | Trouble["kind"]): void {
  Object.assign(byId("status"), { textContent: message, className: state });
  byId("text").classList.toggle("outdated", state !== "working" && state !== "done");
  for (const format of Object.keys(EXPORTS))
    byId<HTMLButtonElement>(`export-${format}`).disabled = input.value.trim() === "";
}

function failed({ kind, message }: Trouble): void {
  say(message, kind);
  if (kind !== "token" || !tokenForm.hidden) return;
  tokenForm.hidden = false;
  byId("token").focus();
}

/** Ids and offsets change with each reading, so the reader's place and choice are carried over by text and name. */
function show(book: Book, isWhole: boolean): void {
  const [before, { place, isAtEnd }, { focus }] = [desk.story, reader.text, reader];
  const old = before.book.text;
  let same = 0;
  while (same < old.length && old[same] === book.text[same]) same++;
  const moved = (offset: number): number =>
    offset <= same ? offset : Math.max(offset + book.text.length - old.length, same);
  desk.take(book);
  const idOf = (id: number | undefined): number | undefined =>
    desk.story.cast.find(({ name }) => name === before.figure(id)?.name)?.id;
  const marked = before.book.spans[focus.mark ?? -1];
  const mark =
    marked && book.spans.find(({ start, kind }) => start === moved(marked.start) && kind === marked.kind)?.index;
  const followsTyping = isWhole && isAtEnd && same > 0 && book.text.length > old.length && same > old.length - 100;
  reader.show(
    desk,
    { ...focus, who: idOf(focus.who), with: idOf(focus.with), mark },
    followsTyping ? book.text.length : moved(place),
  );
}

function keep(): void {
  const isKept = draft.set({ text: input.value, lang: language.value });
  window.onbeforeunload = isKept ? null : (event) => event.preventDefault();
}

/** Through the browser's own editing, so that its Undo brings the old text back. */
function replaceText(text: string): void {
  input.select();
  if (!document.execCommand(text === "" ? "delete" : "insertText", false, text)) input.value = text;
  input.scrollTop = 0;
  keep();
  desk.clear();
}

async function exportAs(format: string, name: string): Promise<void> {
  say("Preparing the file…", "working");
  try {
    download(name, await (await resolve(job(), format, readings.token)).blob());
    say(`Done. Saved as ${name}.`, "done");
  } catch (error) {
    failed(
      error instanceof Trouble && error.kind !== "passing"
        ? error
        : new Trouble("lasting", "The server did not answer. Try the download again."),
    );
  }
}

input.oninput = () => {
  keep();
  readings.typed();
};
language.onchange = () => {
  keep();
  readings.now();
};
tokenForm.onsubmit = (event) => {
  event.preventDefault();
  token.set((readings.token = byId<HTMLInputElement>("token").value.trim()));
  readings.now();
};
byId("example").onclick = () => replaceText(EXAMPLES[language.value === "de" ? "de" : "en"]);
byId("clear").onclick = () => replaceText("");
byId("save").onclick = () =>
  download(
    "corrections.csv",
    new Blob([tableOf(correctionsOf(desk.story, byId<HTMLInputElement>("whole-cast").checked))], { type: "text/csv" }),
  );
for (const [format, name] of Object.entries(EXPORTS))
  byId(`export-${format}`).onclick = () => void exportAs(format, name);

const url = new URL(location.href);
const [asked, saved] = [url.searchParams.get("lang") ?? "", draft.get()];
token.set((readings.token = url.searchParams.get("token") ?? token.get() ?? ""));
// The token is not to end up in a bookmark or a shared link.
url.searchParams.delete("token");
history.replaceState(null, "", url);
input.value = saved?.text ?? "";
language.value = saved?.lang ?? (Object.hasOwn(LANGUAGES, asked) ? asked : "auto");
readings.now();
