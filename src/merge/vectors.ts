/** The little linear algebra that the merge networks need. */

export type Vector = Float32Array;

/** A linear layer as the training command writes it. */
export interface Layer {
  readonly weight: readonly (readonly number[])[];
  readonly bias: readonly number[];
}

/** As typed arrays. With plain ones among its arguments, `dot` is several times slower. */
const packed = new WeakMap<Layer, Vector[]>();

export function dot(a: Vector, b: Vector): number {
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

export function apply(layer: Layer, input: Vector): Vector {
  if (!packed.has(layer))
    packed.set(
      layer,
      layer.weight.map((row) => Float32Array.from(row)),
    );
  const [weight, bias] = [packed.get(layer)!, layer.bias];
  const output = new Float32Array(bias.length);
  for (let i = 0; i < output.length; i++) output[i] = bias[i]! + dot(weight[i]!, input);
  return output;
}

/** In place. */
export function relu(vector: Vector): Vector {
  for (let i = 0; i < vector.length; i++) vector[i] = Math.max(vector[i]!, 0);
  return vector;
}
