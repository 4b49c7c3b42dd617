import type { Change } from "./desk.js";
import type { Span } from "./model/book.js";
import type { Description, Edit, Figure, Story } from "./model/story.js";
import { shortened } from "./views/bar-view.js";
import { editCharacter } from "./views/character-form.js";
import { pick } from "./views/picker.js";
import type { Scene } from "./views/scene.js";

type Apply = (change: Change) => void;

function wordsOf({ book }: Story, span: Span): string {
  const words = shortened(book.textOf(span));
  return span.kind === "quote" ? words : `“${words}”`;
}

function giving(story: Story, span: Span, to: Pick<Figure, "id" | "name">): Change {
  const label =
    span.kind === "quote" ? `${to.name} says ${wordsOf(story, span)}` : `${wordsOf(story, span)} is ${to.name}`;
  return { label, edits: [{ type: "give", span: span.index, to: to.id }] };
}

/** The user agrees with the model. */
export function confirmMark({ story, mark }: Scene, apply: Apply): void {
  const owner = mark && story.ownerOf(mark);
  if (owner && story.scoreOf(mark) !== undefined) apply(giving(story, mark, owner));
}

/** Asks whose the chosen mention or quote is. */
export function giveMark(scene: Scene, apply: Apply): void {
  const { story, mark } = scene;
  if (!mark) return;
  const words = wordsOf(story, mark);
  const canBeAlias = (mark.kind === "name" || mark.kind === "noun") && /^[^;|]{1,100}$/.test(story.book.textOf(mark));
  pick(scene, {
    title: mark.kind === "quote" ? `Who says ${words}?` : `Who is ${words}?`,
    except: canBeAlias ? undefined : story.ownerOf(mark),
    near: mark.start,
    option: canBeAlias ? `Every ${words} in the text` : undefined,
    answer(chosen, isEverywhere) {
      const to = typeof chosen === "string" ? { id: story.freeId, name: chosen } : chosen;
      const added: Edit[] =
        typeof chosen === "string" ? [{ type: "describe", figure: to.id, as: { name: chosen } }] : [];
      const { label, edits }: Change = isEverywhere
        ? { label: `Every ${words} is ${to.name}`, edits: [{ type: "alias", span: mark.index, to: to.id }] }
        : giving(story, mark, to);
      apply({ label, edits: [...added, ...edits] });
    },
  });
}

/** Opens the form for the chosen character. */
export function editOwner(scene: Scene, apply: Apply): void {
  const { story, mark, focus } = scene;
  const figure = mark ? story.ownerOf(mark) : story.figure(focus.who);
  if (!figure) return;
  const { id, name } = figure;
  editCharacter(story, figure, {
    save: (as) => apply({ label: labelOf(name, as), edits: [{ type: "describe", figure: id, as }] }),
    join: () =>
      pick(scene, {
        title: `${name} is the same as…`,
        except: figure,
        answer(chosen) {
          const into = chosen as Figure;
          apply({ label: `${name} is the same as ${into.name}`, edits: [{ type: "join", from: id, into: into.id }] });
        },
      }),
  });
}

function labelOf(name: string, changes: Partial<Description>): string {
  if (changes.class) return `${name} is ${changes.class === "person" ? "a person" : "not a person"}`;
  const { name: renamed, aliases, pronouns, narrates } = changes;
  const parts = [
    renamed !== undefined && `is now called ${renamed}`,
    aliases !== undefined && (aliases.length > 0 ? `is also ${aliases.join(", ")}` : "has no other names"),
    pronouns !== undefined && `goes by ${pronouns ?? "any pronoun"}`,
    narrates !== undefined &&
      (narrates === true ? "narrates" : narrates ? "narrates some chapters" : "does not narrate"),
  ];
  return `${name} ${parts.filter(Boolean).join(", and ")}`;
}
