import { expect } from "vitest";

/** Checks what every document's events promise. */
export function expectContract(events, source?: string) {
  const live = new Map<number, string>();
  const used = new Set<number>();
  let previous = { start: -1, end: -1 };
  const problems: string[] = [];
  const check = (holds: boolean, problem: string, event) =>
    holds || problems.push(`${problem}: ${JSON.stringify(event)}`);
  for (const event of events) {
    if (event.type === "entity") {
      check(live.has(event.entity) || (!used.has(event.entity) && !event.final), "names a finished id", event);
      used.add(event.entity);
      if (event.final) live.delete(event.entity);
      else live.set(event.entity, event.name);
    } else if (event.type === "mention") {
      check(live.has(event.entity), "has no live entity", event);
      check(
        event.start > previous.start || (event.start === previous.start && event.end < previous.end),
        "is out of order",
        event,
      );
      check(source === undefined || source.slice(event.start, event.end) === event.text, "does not slice back", event);
      check(
        event.start <= event.head && event.head < event.end && event.score >= 0 && event.score <= 1,
        "has a bad head or score",
        event,
      );
      previous = event;
    } else if (event.type === "merge")
      check(live.delete(event.from) && live.has(event.into), "merges a dead id", event);
    else if (event.type === "quote")
      check(event.speaker === null || live.has(event.speaker), "has a dead speaker", event);
  }
  expect(problems).toEqual([]);
  expect([...live]).toEqual([]);
  expect([events[0].type, events.at(-1).type]).toEqual(["document", "end"]);
}
