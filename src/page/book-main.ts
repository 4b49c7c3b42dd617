import { Address, type Place } from "./address.js";
import { BookDesk } from "./desk.js";
import { Book, byDocument } from "./model/book.js";
import { correctionsOf, tableOf } from "./model/corrections-file.js";
import type { Step } from "./model/steps.js";
import { Reader } from "./reader.js";
import { byId, download, element } from "./views/dom.js";

const lines = byId("steps").textContent.split("\n").filter(Boolean);
const documents = byDocument(lines.map((line) => JSON.parse(line) as Step));
const names = documents.map((steps) => (steps[0] as Step & { 0: "document" })[1]);
const files = byId<HTMLSelectElement>("files");
const desks = new Map<number, BookDesk>();

function deskOf(file: number): BookDesk {
  const key = `${byId("digest").dataset["digest"]} ${file}`;
  if (!desks.has(file)) desks.set(file, new BookDesk(new Book(documents[file] ?? []), key));
  return desks.get(file)!;
}

let current = 0;
const address = new Address(() => ({ file: current, at: reader.text.place, focus: reader.focus }), arrive);
const reader: Reader = new Reader(deskOf(address.place.file), address);

function arrive({ file, at, focus }: Place): void {
  files.selectedIndex = current = file < documents.length ? file : 0;
  document.title = names[current] ?? document.title;
  reader.show(deskOf(current), focus, at);
}

files.append(...names.map((name, i) => element("option", {}, names.indexOf(name) === i ? name : `${name} (${i + 1})`)));
files.hidden = documents.length < 2;
byId("title").hidden = !files.hidden;
files.onchange = () => address.jump(() => arrive({ file: files.selectedIndex, at: 0, focus: {} }));

const fileName = `${documents.length === 1 ? `${names[0]!.replace(/\.\w+$/, "")}.` : ""}corrections.csv`;
byId("corrections-name").textContent = fileName;
byId("save").onclick = () => {
  const characters = names.flatMap((name, file) =>
    correctionsOf(deskOf(file).story, byId<HTMLInputElement>("whole-cast").checked).map((character) =>
      names.length > 1 ? { ...character, file: name } : character,
    ),
  );
  download(fileName, new Blob([tableOf(characters)], { type: "text/csv" }));
};

arrive(address.place);
byId("text").focus();
