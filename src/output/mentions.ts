import { Collector, mentionsInOrder } from "./collector.js";
import { csvFormat } from "./csv.js";
import type { Format } from "./format.js";

const HEADER = [
  "doc",
  "start",
  "end",
  "text",
  "kind",
  "entity",
  "name",
  "class",
  "score",
  "sentence",
  "section",
  "section_title",
  "key",
  "time",
];

/** A row for each mention, with merges applied. Section 0 is what comes before the first heading. */
export function mentionsFormat(): Format {
  const collector = new Collector();
  return csvFormat(HEADER, function* (event) {
    for (const resolution of collector.push(event)) {
      const { doc, sections } = resolution;
      let section = 0;
      for (const { entity, mention } of mentionsInOrder(resolution)) {
        const { start, end, text, kind, score, sentence } = mention;
        while (section < sections.length && sections[section]!.start <= start) section++;
        yield [
          doc,
          start,
          end,
          text,
          kind,
          entity.id,
          entity.name,
          entity.class,
          score,
          sentence,
          section,
          sections[section - 1]?.title ?? "",
          entity.key ?? null,
          mention.time ?? null,
        ];
      }
    }
  });
}
