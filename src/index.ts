export { CorefError, type ErrorCode } from "./errors.js";
export type * from "./events.js";
export type { Character } from "./cast.js";
export type { ResolverOptions, StreamOptions } from "./options.js";
export type { Resolution, ResolvedEntity, ResolvedMention } from "./output/collector.js";
export type { FormatOptions } from "./output/format.js";
export { toFormat, toNdjson, type FormatName } from "./output/formats.js";
export { toRewritten, type Edit, type Rewritten } from "./output/text.js";
export { createResolver, type Resolver } from "./resolver.js";
