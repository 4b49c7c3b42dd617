import { wordsOf } from "../../corrections/excerpt.js";
import { isInCast, namesOf, type Figure, type Story } from "./story.js";

export interface Match {
  readonly figure: Figure;
  /** The alias that matched, if the name did not. */
  readonly alias?: string | undefined;
}

/**
 * With no query, the cast. Otherwise all whose name or an alias holds the query's words, whatever their case, accents and
 * full stops: the cast first, then places, things and the dismissed.
 */
export function search(story: Story, query: string): Match[] {
  const wanted = wordsOf(query).map(({ form }) => form);
  if (wanted.length === 0) return story.cast.map((figure) => ({ figure }));
  const fits = (label: string): boolean => {
    const letters = wordsOf(label)
      .map(({ form }) => form)
      .join("");
    return wanted.every((word) => letters.includes(word));
  };
  const others = [...story.figures.values()].filter(
    (figure) => !isInCast(figure) && (figure.isKnownByName || figure.mentions > 1),
  );
  return [...story.cast, ...others.sort((a, b) => b.mentions - a.mentions)].flatMap((figure) => {
    const label = namesOf(figure).find(fits);
    return label === undefined ? [] : [{ figure, alias: label === figure.name ? undefined : label }];
  });
}
