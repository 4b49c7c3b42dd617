import { byId, shape } from "./dom.js";
import { hueOf, type Figure, type Story } from "./story.js";

const DRAWN = 16;
const RADIUS = 72;

/** The main characters on a circle, close ties side by side, with a line for each tie. */
export function drawNetwork(story: Story, chosen: Figure | undefined, choose: (figure: Figure) => void): void {
  const connected = new Set(story.ties.flatMap(([a, b]) => [a, b]));
  const waiting = story
    .cast()
    .filter(({ id }) => connected.has(id))
    .slice(0, DRAWN);
  const ties = story.ties.filter((tie) => [tie[0], tie[1]].every((end) => waiting.some(({ id }) => id === end)));
  const weightOf = (a: Figure, b: Figure): number =>
    ties.find(([x, y]) => (x === a.id && y === b.id) || (x === b.id && y === a.id))?.[2] ?? 0;
  const ring = waiting.splice(0, 1);
  while (waiting.length > 0)
    ring.push(waiting.sort((a, b) => weightOf(ring.at(-1)!, b) - weightOf(ring.at(-1)!, a)).shift()!);
  const spots = new Map(
    ring.map(({ id }, i) => [
      id,
      [Math.cos, Math.sin].map((axis) => RADIUS * axis(((i + 0.5) / ring.length - 0.25) * 2 * Math.PI)) as [
        number,
        number,
      ],
    ]),
  );

  const heaviest = Math.max(...ties.map((tie) => tie[2]));
  const lines = ties.map(([a, b, weight]) => {
    const faded = chosen && chosen.id !== a && chosen.id !== b;
    const strength = Math.sqrt(weight / heaviest);
    return shape("path", {
      d: `M${spots.get(a)!.join(" ")}Q0 0 ${spots.get(b)!.join(" ")}`,
      "stroke-width": 0.3 + 3.5 * strength ** 2,
      opacity: faded ? 0.04 : 0.1 + 0.6 * strength,
    });
  });
  const nodes = ring.map((figure) => {
    const [x, y] = spots.get(figure.id)!;
    const node = shape("g", {});
    node.style.setProperty("--hue", hueOf(figure));
    node.onclick = () => choose(figure);
    const name = figure.name.length > 20 ? `${figure.name.slice(0, 19)}…` : figure.name;
    node.append(
      shape("circle", { cx: x, cy: y, r: 2.5 + 5 * Math.sqrt(figure.places.length / ring[0]!.places.length) }),
      shape("text", { x: x * 1.12 + Math.sign(x) * 2, y: y * 1.16 + 3, "text-anchor": x < 0 ? "end" : "start" }, name),
    );
    return node;
  });
  byId("network").replaceChildren(...lines, ...nodes);
  byId("ties").hidden = ring.length === 0;
}
