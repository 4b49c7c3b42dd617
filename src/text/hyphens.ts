/** The end of a text whose last line may break a word: the word's first part, its hyphen, and the line end. */
export const BROKEN_END = /([\p{L}\p{M}'’-]*[\p{L}\p{M}])([-\u2010\u00ad¬])([ \t]{0,8}(?:\r\n?|\n)[ \t]{0,16})$/u;

/** After a hyphen, these show that it stands for a part of the next word, as in "pre- and post-war". */
const JOINING_WORDS = /^(?:and|or|nor|to|und|oder|bzw|sowie|noch|bis|als|wie)$/;
/** First parts that keep their hyphen, and are seldom a mere syllable. */
const COMPOUNDS =
  /\p{L}-(?:in|of|and|to|the|year)$|^(?:self|well|half|great|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)$/u;

/** What a hyphen at a line end becomes before the next line, or undefined if the two lines share no word. */
export function hyphenBefore(firstPart: string, hyphen: string, nextLine: string): "" | "-" | undefined {
  const [, word = "", more] = /^([\p{L}\p{M}]+)(-\p{L})?/u.exec(nextLine) ?? [];
  if (word === "") return undefined;
  if (/[\u00ad¬]/.test(hyphen)) return "";
  if (JOINING_WORDS.test(word) && !more) return undefined;
  const startsName = /^\p{Lu}/u.test(word) && /\p{Ll}/u.test(firstPart + word);
  return startsName || COMPOUNDS.test(firstPart) || (/^(?:in|of|and|to|the)$/.test(word) && more) ? "-" : "";
}
