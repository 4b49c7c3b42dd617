/** The little linear algebra that the merge networks need. */

export type Vector = Float32Array;

/** A linear layer as the training command writes it. */
export interface Layer {
  readonly weight: readonly (readonly number[])[];
  readonly bias: readonly number[];
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

export function cosine(a: Vector, b: Vector): number {
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** Adds to `sum`, or to a new vector. */
export function addTo(sum: Vector | undefined, vector: Vector, weight = 1): Vector {
  sum ??= new Float32Array(vector.length);
  for (let i = 0; i < vector.length; i++) sum[i]! += vector[i]! * weight;
  return sum;
}

export function mean(vectors: readonly Vector[]): Vector {
  return vectors.reduce((sum, vector) => addTo(sum, vector, 1 / vectors.length), new Float32Array(vectors[0]!.length));
}

export function apply({ weight, bias }: Layer, input: ArrayLike<number>): Vector {
  const output = new Float32Array(bias.length);
  for (let i = 0; i < output.length; i++) output[i] = bias[i]! + dot(weight[i]!, input);
  return output;
}

export function relu(vector: Vector): Vector {
  return vector.map((value) => Math.max(value, 0));
}
