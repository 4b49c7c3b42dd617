import { fold } from "./forms.js";

/** A word, a version number, or a name such as "C++". */
const PART = /\d+(?:\.\d+)+|[\p{L}\p{N}]+(?:\+\+|#)?/gu;
/** Listed here, so that no change to a lexicon changes a key. */
const COURTESY = /^(?:mr|ms|mx|dr|doctor|doktor|prof|professor|herrn?)$/;

/**
 * What identifies a named entity in every document: its full name, less what writers vary. Users store these, so a
 * name's key must not change between releases.
 */
export function entityKey(name: string): string {
  const spelled = fold(name)
    .replaceAll("ß", "ss")
    .replace(/['’ʼ]|(?<=(?<![\p{L}\p{N}])\p{L})\.(?=\p{L}(?![\p{L}\p{N}]))/gu, "")
    .replace(/&| und /g, " and ");
  const parts = (spelled.match(PART) ?? [spelled]).filter((part, i, all) => i > 0 || part !== "the" || !all[1]);
  // "Mrs. John Hale" is not John Hale, nor "Dr. Hale" every Hale.
  const first = parts.findIndex((part) => !COURTESY.test(part));
  return (first > 0 && parts.length - first > 1 ? parts.slice(first) : parts).join("-");
}
