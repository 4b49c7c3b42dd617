import { mentionsInOrder, type Resolution } from "../../../src/output/collector.js";
import { report } from "../sections.js";

const NAMES = {
  en: ["Pierre", "Natásha", "Prince Andrew", "Princess Mary", "Countess Mary"],
  de: ["Effi", "Innstetten", "Crampas", "Roswitha", "Frau von Innstetten"],
};

/** For each name, the entity that holds most of the mentions that are just that name, or that end in its several words, and its share of them. */
export function reportNames(resolved: Resolution): void {
  const mentions = mentionsInOrder(resolved);
  for (const name of NAMES[resolved.lang]) {
    const pattern = new RegExp(`${name.includes(" ") ? "" : "^"}${name.replaceAll(" ", "\\s+")}$`);
    const uses = mentions.filter(({ mention }) => pattern.test(mention.text)).map(({ entity }) => entity);
    const [top] = [...new Set(uses)]
      .map((entity) => ({ entity, count: uses.filter((other) => other === entity).length }))
      .sort((a, b) => b.count - a.count);
    report(
      name,
      top
        ? {
            entity: top.entity.id,
            called: top.entity.name,
            mentions: uses.length,
            "share %": (100 * top.count) / uses.length,
          }
        : { mentions: 0 },
    );
  }
}
