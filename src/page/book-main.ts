import { byId } from "./dom.js";
import { Reader } from "./reader.js";
import type { Step } from "./steps.js";

const stored = byId("steps").textContent.split("\n").filter(Boolean);
new Reader().add(stored.map((line) => JSON.parse(line) as Step));
