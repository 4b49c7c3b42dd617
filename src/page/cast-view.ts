import { byId, element, shape } from "./dom.js";
import { hueOf, type Figure, type Story } from "./story.js";

const LISTED = 150;
const BINS = 60;

function searchable(text: string): string {
  return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
}

/** The searchable cast. Beside each name, a timeline shows where in the text that person appears. */
export function drawCast(
  story: Story,
  chosen: Figure | undefined,
  choose: (figure: Figure, block: number) => void,
): void {
  const query = searchable(byId<HTMLInputElement>("search").value.trim());
  const matching = story
    .cast()
    .filter(({ name, aliases }) => [name, ...aliases].some((text) => searchable(text).includes(query)));
  const focused = (document.activeElement as HTMLElement | null)?.dataset["figure"];
  const rows = matching.slice(0, LISTED).map((figure) => {
    const timeline = timelineOf(story, figure);
    const button = element(
      "button",
      { title: figure.aliases.join(", "), ariaPressed: `${figure === chosen}` },
      element("span", { className: "name" }, figure.name),
      timeline,
      element("span", { className: "count" }, `${figure.places.length}`),
    );
    button.dataset["figure"] = `${figure.id}`;
    button.style.setProperty("--hue", hueOf(figure));
    button.onclick = ({ target, clientX }) => {
      const { left, width } = timeline.getBoundingClientRect();
      const share = timeline.contains(target as Node) ? (clientX - left) / width : -1;
      choose(
        figure,
        story.blocks.findLastIndex(({ start }) => start <= share * story.length),
      );
    };
    return element("li", {}, button);
  });
  const rest = matching.length - rows.length;
  if (rest > 0 || (rows.length === 0 && query))
    rows.push(
      element("li", { className: "note" }, rest > 0 ? `${rest} more: search to find them` : "No one by that name"),
    );
  byId("cast").replaceChildren(...rows);
  if (focused) document.querySelector<HTMLElement>(`#cast [data-figure="${focused}"]`)?.focus();
}

function timelineOf({ blocks, length }: Story, { places }: Figure): SVGElement {
  const counts = Array.from({ length: BINS }, () => 0);
  for (const [block, mark] of places)
    counts[Math.floor(((blocks[block]!.start + blocks[block]!.marks[mark]![0]) / length) * BINS)]!++;
  const most = Math.max(...counts);
  const bars = counts.map((count, bin) =>
    count === 0 ? "" : `M${bin} 10v-${(2 + 8 * (count / most)).toFixed(1)}h0.85V10z`,
  );
  const svg = shape("svg", { viewBox: `0 0 ${BINS} 10`, preserveAspectRatio: "none", "aria-hidden": "true" });
  svg.append(shape("path", { d: bars.join("") }));
  return svg;
}
