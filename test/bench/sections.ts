/** Runs the sections named on the command line, or all of them. */
export async function runSections(sections: Record<string, () => Promise<void>>): Promise<void> {
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !Object.hasOwn(sections, name));
  if (unknown) throw new Error(`There is no section ${unknown}. The sections are ${Object.keys(sections).join(", ")}.`);
  for (const name of named.length > 0 ? named : Object.keys(sections)) {
    console.log(`## ${name}`);
    await sections[name]!();
  }
}

export function report(label: string, figures: Record<string, number | string | boolean>): void {
  const shown = (value: number | string | boolean): string =>
    typeof value === "number" && !Number.isInteger(value) ? value.toFixed(Math.abs(value) >= 1000 ? 0 : 2) : `${value}`;
  console.log(
    `${label}: ${Object.entries(figures)
      .map(([name, value]) => `${name} ${shown(value)}`)
      .join(", ")}`,
  );
}

export function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]!;
}

/** In MB, after a collection. Needs --expose-gc. */
export function heap(): number {
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}
