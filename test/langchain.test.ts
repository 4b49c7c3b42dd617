import { BaseDocumentTransformer, Document } from "@langchain/core/documents";
import { RecursiveCharacterTextSplitter } from "@langchain/textsplitters";
import { afterAll, expect, test } from "vitest";
import { createResolver } from "../src/index.js";
import { CorefSplitter, CorefTransformer } from "../src/langchain.js";

const resolver = await createResolver({ workers: 1, lang: "en" });
afterAll(() => resolver.close());

const documents = ["Ada Pell", "Nora Quist"].map(
  (name, i) =>
    new Document({
      id: `d${i}`,
      pageContent: `${name} opened a bakery in the spring.\n\nShe sells rye bread.`,
      metadata: { page: i },
    }),
);

test("the transformer pipes into LangChain's splitter", async () => {
  const transformer = new CorefTransformer({ resolver });
  expect(transformer).toBeInstanceOf(BaseDocumentTransformer);
  const pieces = await transformer
    .pipe(new RecursiveCharacterTextSplitter({ chunkSize: 45, chunkOverlap: 0 }))
    .invoke(documents);
  expect(pieces.filter((_, i) => i % 2 === 1)).toMatchObject([
    { pageContent: "Ada Pell sells rye bread.", metadata: { page: 0 } },
    { pageContent: "Nora Quist sells rye bread.", metadata: { page: 1 } },
  ]);
  expect(documents[0]!.pageContent).toContain("She sells");
});

test("the splitter can bring its own resolver, and gives chunks with their entities", async () => {
  const chunks = await new CorefSplitter({ chunkSize: 10, workers: 1 }).transformDocuments(documents);
  expect(chunks).toHaveLength(4);
  expect(chunks[3]).toMatchObject({
    id: "d1:1",
    pageContent: "Nora Quist sells rye bread.",
    metadata: {
      page: 1,
      chunk: 1,
      start: 43,
      end: 63,
      headings: [],
      entities: ["Nora Quist"],
      entityKeys: ["nora-quist"],
    },
  });
});

test("a run's signal cancels it", async () =>
  expect(new CorefTransformer({ resolver }).invoke(documents, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  }));
