import { report } from "../sections.js";
import { timeCli } from "./cli.js";

export async function recordMemory(): Promise<void> {
  for (const count of [10_000, 100_000]) {
    const input = Array.from(
      { length: count },
      (_, id) => `${JSON.stringify({ id, text: `Ann sold her ${id} hats.` })}\n`,
    );
    report(`${count} records`, { ...(await timeCli(["--input", "jsonl"], { input })) });
  }
}

export async function hugeArray(): Promise<void> {
  const record = Buffer.from(
    JSON.stringify({
      text: "Ann lost her hat.",
      html: "<p>padding</p>".repeat(70_000),
      numbers: Array.from({ length: 1000 }, (_, i) => i / 7),
    }),
  );
  const count = Math.ceil(2 ** 31 / record.length);
  const input = Array.from({ length: count }, (_, i) => [i === 0 ? "[" : ",", record]).flat();
  let returned = 0;
  const run = await timeCli(["--input", "json"], {
    input: [...input, "]"],
    env: { NODE_OPTIONS: "--max-old-space-size=256" },
    onLine: (line) => void (returned += Number(line.includes('"coref"'))),
  });
  report("2 GB array, 256 MB heap", { records: count, returned, ...run });
}
