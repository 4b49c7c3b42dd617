import { expect, test } from "vitest";
import { detectLanguage } from "../../src/language/detect.js";
import { GERMAN_STORY, STORY } from "../support/cli.js";

test.each([
  [STORY, "en"],
  [GERMAN_STORY, "de"],
  ["Ann lost her hat.", "en"],
  ["Marta suchte ihren Hund.", "de"],
  ["Ann sat down.", "en"],
  ["Eve hid.", "en"],
  ["Jonas kam spät.", "de"],
  ["Marta lächelte.", "de"],
  ["", "en"],
  ["Giuseppe Verdi, Gioachino Rossini, Vincenzo Bellini, Gaetano Donizetti and Giacomo Puccini wrote operas.", "en"],
  [
    "Le vieux gardien est monté au phare avant la nuit. Il a allumé la lampe, puis il a regardé les bateaux qui rentraient au port pendant que sa femme préparait la soupe dans la cuisine.",
    undefined,
  ],
  [
    "De oude wachter klom voor de nacht naar de vuurtoren. Hij stak de lamp aan en keek naar de boten die de haven binnenkwamen, terwijl zijn vrouw in de keuken de soep klaarmaakte.",
    undefined,
  ],
  ["Старый смотритель поднялся на маяк до наступления ночи. Он зажёг лампу и долго смотрел на лодки.", undefined],
])("detects %j", (text, expected) => expect(detectLanguage(text)).resolves.toBe(expected));
