import type { EntityClass, Pronouns } from "../../events.js";
import type { Description, Figure, Story } from "../model/story.js";
import { byId, element } from "./dom.js";

export interface Verdicts {
  /** Gets only what the user has changed. */
  save(changes: Partial<Description>): void;
  join(): void;
}

/** The form in which a character is renamed, joined with another, made a narrator or dismissed. */
export function editCharacter({ book }: Story, figure: Figure, verdicts: Verdicts): void {
  const dialog = byId<HTMLDialogElement>("character");
  const field = (name: string): HTMLInputElement => byId(`character-${name}`);
  const { name, aliases, pronouns, class: type, narrates } = figure;
  const boxes = book.chapters.map(({ section }) =>
    element("input", { type: "checkbox", checked: typeof narrates !== "boolean" && narrates.includes(section) }),
  );
  const showChapters = (): boolean => (field("chapters").hidden = field("narrates").value !== "some");
  const read = (): Description => {
    const sections = book.chapters.filter((_, i) => boxes[i]!.checked).map(({ section }) => section);
    return {
      name: field("name").value.replace(/\s+/g, " ").trim(),
      aliases: field("aliases")
        .value.split(/[;|\n]/)
        .map((alias) => alias.trim())
        .filter(Boolean),
      pronouns: (field("pronouns").value || null) as Pronouns | null,
      class: field("class").value as EntityClass,
      narrates:
        field("narrates").value === "all" || (field("narrates").value === "some" && sections.length > 0 && sections),
    };
  };

  const values = {
    name,
    aliases: aliases.join("; "),
    pronouns: pronouns ?? "",
    class: type,
    narrates: narrates === true ? "all" : narrates ? "some" : "none",
  };
  for (const [key, value] of Object.entries(values)) field(key).value = value;
  field("chapters").replaceChildren(...boxes.map((box, i) => element("label", {}, box, book.chapters[i]!.title)));
  field("narrates").onchange = () => void showChapters();
  field("dismiss").hidden = type !== "person";
  showChapters();

  const before = read();
  const close = (then: () => void): void => {
    dialog.close();
    then();
  };
  dialog.querySelector("form")!.onsubmit = (event) => {
    event.preventDefault();
    const changed = Object.entries(read()).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key as keyof Description]),
    );
    close(() => changed.length > 0 && verdicts.save(Object.fromEntries(changed)));
  };
  field("dismiss").onclick = () => close(() => verdicts.save({ class: "other", pronouns: null, narrates: false }));
  field("join").onclick = () => close(() => verdicts.join());
  dialog.showModal();
}
