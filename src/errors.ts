export type ErrorCode =
  | "ERR_BINARY"
  | "ERR_CAST"
  | "ERR_CLOSED"
  | "ERR_CONFLICT"
  | "ERR_ENCODING"
  | "ERR_EVAL"
  | "ERR_FILE"
  | "ERR_LANGUAGE"
  | "ERR_LIMIT"
  | "ERR_MODEL"
  | "ERR_OPTION"
  | "ERR_QUEUE"
  | "ERR_SERVER"
  | "ERR_SYNTAX"
  | "ERR_VECTORS"
  | "ERR_WORKER";

/** A failure that the user can act on. The message names the cause and, where there is one, the remedy. */
export class CorefError extends Error {
  override readonly name = "CorefError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
