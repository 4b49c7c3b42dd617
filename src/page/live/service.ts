import type { Character } from "../../cast.js";

/** What is to be resolved, and how. */
export interface Job {
  readonly text: string;
  readonly lang: string;
  readonly cast: readonly Character[];
}

/** What went wrong, in words for someone who has never seen the command line. */
export class Trouble extends Error {
  constructor(
    readonly kind: "token" | "passing" | "lasting",
    message: string,
  ) {
    super(message);
  }
}

export const NO_CONNECTION = new Trouble("passing", "No connection to the server. Your text is kept. Trying again…");

const BY_CODE: Readonly<Record<string, string>> = {
  ERR_LANGUAGE: "This is neither English nor German. To have it read as one of them anyway, choose a language.",
  ERR_LIMIT: "This text is more than the server takes. Try a part of it.",
  ERR_BINARY: "This is not text. Paste the words themselves.",
  ERR_CAST: "The server could not use your last correction. Undo it under Corrections.",
  ERR_OPTION: "This server is not set up for that. Try the other language, or undo your corrections.",
};

/** Has the server resolve a text, to one of its formats. */
export async function resolve(
  { text, lang, cast }: Job,
  format: string,
  token: string,
  signal?: AbortSignal,
): Promise<Response> {
  const query = new URLSearchParams({ format, doc: "text", input: "text", encoding: "utf-8", "with-text": "true" });
  if (lang !== "auto") query.set("lang", lang);
  const form = new FormData();
  form.set("cast", JSON.stringify(cast));
  // A string's line ends would be rewritten.
  form.set("text", new Blob([text]));
  // A header holds only ASCII.
  const isPlain = /^[ -~]*$/.test(token);
  if (!isPlain) query.set("token", token);
  const headers = token && isPlain ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(`v1/resolve?${query}`, {
    method: "POST",
    body: cast.length > 0 ? form : text,
    headers,
    signal,
  }).catch(() => {
    throw NO_CONNECTION;
  });
  if (response.ok) return response;
  if (response.status === 401)
    throw new Trouble("token", token ? "That token is not the right one." : "This server needs a token.");
  if (response.status === 503) throw new Trouble("passing", "The server is busy. Trying again…");
  if (response.status === 502 || response.status === 504) throw NO_CONNECTION;
  const { error } = (await response.json().catch(() => ({}))) as { error?: { code: string } };
  throw new Trouble("lasting", BY_CODE[error?.code ?? ""] ?? "The server could not read this text.");
}

/** The lines of a response, in the batches that they arrive in. */
export async function* linesOf(response: Response): AsyncGenerator<string[]> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read().catch(() => {
      throw NO_CONNECTION;
    });
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop()!;
    yield lines;
  }
}
