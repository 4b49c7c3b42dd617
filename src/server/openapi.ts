import { ENTITY_CLASSES } from "../events.js";
import { CHOICES, DEFAULTS } from "../options.js";
import { CHUNK_SIZE_RANGE, DEFAULT_CHUNK_SIZE, REPLACE_CHOICES } from "../output/format.js";
import { FORMATS } from "../output/formats.js";
import { DEFAULT_MIN_MENTIONS } from "../output/meetings.js";
import { DEFAULT_MIN_SCORE, DESCRIPTION_MIN_SCORE } from "../output/rewrite/planner.js";
import { EXTRAS } from "../output/whole.js";
import { OUTPUT_NAMES } from "../output/writers.js";
import { VERSION } from "../version.js";
import { FIELDS } from "./document.js";
import { PARAMETERS } from "./query.js";
import { listOf, named, object, oneOf, SCHEMAS, text, whole, type Schema } from "./schemas.js";

const [minimum, maximum] = CHUNK_SIZE_RANGE;

/** The fields of a body and the parameters of a query, by their names in the library. */
const OPTIONS: Record<string, Schema> = {
  text: text("The document."),
  include: listOf(oneOf(EXTRAS, "A field of the result."), "What to give beside the entities."),
  cast: listOf(named("Character"), "Known entities, for this request, in place of the server's."),
  doc: text("The document's name."),
  lang: oneOf(CHOICES.lang, "The language."),
  input: oneOf(CHOICES.input, "What kind of text or file it is."),
  offsets: oneOf(CHOICES.offsets, "The unit of positions. Python's is `codepoint`."),
  classes: listOf(
    oneOf(ENTITY_CLASSES, "A class."),
    "The entities to keep. They are also the rows of `cast` and the nodes of `network`.",
  ),
  replace: { ...oneOf(REPLACE_CHOICES, "What the resolved text replaces."), default: "pronouns" },
  minScore: {
    type: "number",
    minimum: 0,
    maximum: 1,

    description: `Less certain mentions stay. By default ${DEFAULT_MIN_SCORE}, and ${DESCRIPTION_MIN_SCORE} for descriptions.`,
  },
  chunkSize: { ...whole("The most words in a chunk."), minimum, maximum, default: DEFAULT_CHUNK_SIZE },
  format: oneOf(OUTPUT_NAMES, "By default `events`, or `records` for records."),
  encoding: { ...text("The body's encoding."), default: DEFAULTS.encoding },
  field: { ...text("The text's field in a record."), default: DEFAULTS.field },
  idField: { ...text("The field that names a record."), default: DEFAULTS.idField },
  withText: { type: "boolean", description: "For `events`: include the sentences." },
  minMentions: {
    ...whole("For `network` and `edges`: rarer entities are left out."),
    minimum: 1,
    default: DEFAULT_MIN_MENTIONS,
  },
  directed: { type: "boolean", description: "For `edges`: who speaks to whom." },
};

const json = (schema: Schema): Schema => ({ "application/json": { schema } });

const FAILURES = Object.fromEntries(
  Object.entries({
    400: "The options, the cast or the input cannot be used.",
    401: "The token is missing or wrong.",
    403: "The request's origin or host is not allowed.",
    408: "Nothing moved for too long.",
    415: "The body's Content-Encoding is not gzip, deflate or br.",
    413: "The body is past a limit.",
    503: "The server has as many documents open as it allows.",
  }).map(([status, description]) => [status, { description, content: json(named("Failure")) }]),
);

function queryParameters(): Schema[] {
  return [...PARAMETERS.keys()]
    .filter((name) => name !== "token")
    .map((name) => {
      const { description, ...schema } =
        OPTIONS[name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())] ?? {};
      return { name, in: "query", description, schema, explode: false };
    });
}

function plainGet(operationId: string, summary: string, type: string): Schema {
  return { operationId, summary, responses: { 200: { description: summary, content: { [type]: {} } } } };
}

/** The server's description of itself, in OpenAPI 3.1. */
export function openApi(): string {
  const [required, ...optional] = FIELDS.map((name) => [name, OPTIONS[name]!] as const);
  const request = {
    ...object(Object.fromEntries([required!]), Object.fromEntries(optional)),
    additionalProperties: false,
  };
  const file = { type: "string", contentMediaType: "application/octet-stream" };
  const form = object(
    { text: file },
    { cast: { ...file, description: "A JSON list of `Character`, or a cast's CSV." } },
  );
  const description = {
    openapi: "3.1.0",
    info: { title: "coref-stream", version: VERSION, description: "Coreference resolution for text of any length." },
    security: [{}, { bearer: [] }, { token: [] }],
    paths: {
      "/v1/document": {
        post: {
          operationId: "resolveDocument",
          summary: "Resolve one text, and get its entities, resolved text, edits and chunks.",
          requestBody: { required: true, content: json(named("DocumentRequest")) },
          responses: {
            200: { description: "The result, with merges applied.", content: json(named("Result")) },
            ...FAILURES,
          },
        },
      },
      "/v1/resolve": {
        post: {
          operationId: "resolveStream",
          summary: "Stream a text or a file of any length in, and a format out.",
          parameters: queryParameters(),
          requestBody: {
            required: true,
            content: {
              "text/plain": { schema: { type: "string" } },
              "application/octet-stream": {},
              "multipart/form-data": { schema: form },
            },
          },
          responses: {
            200: {
              description: "The format that was asked for. A failure after it has begun cuts the connection.",
              content: Object.fromEntries(Object.values(FORMATS).map(({ mediaType }) => [mediaType, {}])),
            },
            ...FAILURES,
          },
        },
      },
      "/v1/stream": {
        get: {
          operationId: "openFeed",
          summary: "Open a WebSocket for a live feed. It takes the parameters of /v1/resolve, and `resume` and `seen`.",
          responses: { 101: { description: "Text frames go in, and the format's frames come out." } },
        },
      },
      "/healthz": { get: { ...plainGet("checkHealth", "Whether the server is up.", "text/plain"), security: [] } },
      "/metrics": { get: plainGet("readMetrics", "Metrics for Prometheus.", "text/plain") },
      "/openapi.json": { get: plainGet("describe", "This description.", "application/json") },
    },
    components: {
      schemas: { ...SCHEMAS, DocumentRequest: request },
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        token: { type: "apiKey", in: "query", name: "token" },
      },
    },
  };
  return `${JSON.stringify(description, undefined, 2)}\n`;
}
