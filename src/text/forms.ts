const TREEBANK_ESCAPES = new Map([
  ["``", '"'],
  ["''", '"'],
  ["-LRB-", "("],
  ["-RRB-", ")"],
  ["-LSB-", "["],
  ["-RSB-", "]"],
]);

/** The one spelling that the model sees for all the ways of typing a token. */
export function normalise(source: string): string {
  if (/^[a-z0-9,.]+$/i.test(source)) return source;
  const form = source
    .replace(/^[“”„‟»«]$/, '"')
    .replace(/^[‚‛›‹`]$|[‘’ʼ´]/g, "'")
    .replace(/^(?:-{2,}|[–—―]+)$/, "—")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/\p{Cf}/gu, "")
    .normalize("NFKC");
  return TREEBANK_ESCAPES.get(source) ?? (form || source);
}

export function isWord(form: string): boolean {
  return /[\p{L}\p{N}]/u.test(form);
}

export function isCapitalised(form: string): boolean {
  return /^\p{Lu}/u.test(form);
}

/** For comparing names: no letter case and no accents. */
export function fold(text: string): string {
  let hasCapital = false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7e) return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
    hasCapital ||= code >= 0x41 && code <= 0x5a;
  }
  return hasCapital ? text.toLowerCase() : text;
}

/** One spelling for a speaker's label, however its accents and spaces were typed. */
export function tidy(label: string): string {
  return label.normalize().replace(/\s+/g, " ");
}

/** V8 copies a shorter substring. */
const LEAST_SHARED = 13;

/** A copy that does not keep the string it was cut from alive, as a V8 substring does. Slicing a joined string copies it first. */
export function detach(text: string): string {
  return text.length < LEAST_SHARED ? text : ` ${text}`.slice(1);
}
