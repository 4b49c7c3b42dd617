import { BaseDocumentTransformer, Document, type DocumentInterface } from "@langchain/core/documents";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { ResolverOptions } from "./options.js";
import { createResolver, type ResolveOptions, type Resolver } from "./resolver.js";

/** Documents that are resolved at once. Short ones keep the workers busy only in numbers. */
const AT_ONCE = 32;

export interface CorefFields extends Omit<ResolveOptions, "include">, Pick<ResolverOptions, "workers" | "device"> {
  /** A resolver to share. Without one, each call starts its own and closes it. */
  readonly resolver?: Resolver | undefined;
}

type Options = Omit<ResolveOptions, "include">;

abstract class ResolvingTransformer extends BaseDocumentTransformer {
  override lc_namespace = ["coref_stream"];
  readonly #fields: CorefFields;

  constructor(fields: CorefFields = {}) {
    super();
    this.#fields = fields;
  }

  protected abstract transformOne(
    document: DocumentInterface,
    resolver: Resolver,
    options: Options,
  ): Promise<Document[]>;

  override invoke(documents: DocumentInterface[], config?: Partial<RunnableConfig>): Promise<Document[]> {
    return this.transformDocuments(documents, config);
  }

  override async transformDocuments(
    documents: DocumentInterface[],
    config?: Partial<RunnableConfig>,
  ): Promise<Document[]> {
    const { resolver: shared, workers, device, ...options } = this.#fields;
    const resolver = shared ?? (await createResolver({ workers, device }));
    const signal = config?.signal ?? options.signal;
    const results: Document[][] = [];
    const waiting = [...documents.entries()].reverse();
    const work = async (): Promise<void> => {
      for (let next = waiting.pop(); next; next = waiting.pop())
        results[next[0]] = await this.transformOne(next[1], resolver, { ...options, signal });
    };
    try {
      await Promise.all(Array.from({ length: AT_ONCE }, work));
      return results.flat();
    } finally {
      waiting.length = 0;
      if (!shared) await resolver.close();
    }
  }
}

/** Gives each document back with its mentions replaced, for any splitter to cut. */
export class CorefTransformer extends ResolvingTransformer {
  protected async transformOne(
    { id, pageContent, metadata }: DocumentInterface,
    resolver: Resolver,
    options: Options,
  ): Promise<Document[]> {
    const { text } = await resolver.resolve(pageContent, { ...options, include: ["text"] });
    return [new Document({ ...(id !== undefined && { id }), pageContent: text, metadata: { ...metadata } })];
  }
}

/** Cuts each document into chunks that stand alone. What it adds to the metadata is flat, as vector stores want it. */
export class CorefSplitter extends ResolvingTransformer {
  protected async transformOne(
    { id, pageContent, metadata }: DocumentInterface,
    resolver: Resolver,
    options: Options,
  ): Promise<Document[]> {
    const { chunks } = await resolver.resolve(pageContent, { ...options, include: ["chunks"] });
    return chunks.map(
      ({ chunk, start, end, headings, text, entities }) =>
        new Document({
          ...(id !== undefined && { id: `${id}:${chunk}` }),
          pageContent: text,
          metadata: {
            ...metadata,
            chunk,
            start,
            end,
            headings,
            entities: entities.map(({ name }) => name),
            entityKeys: entities.map(({ key }) => key),
          },
        }),
    );
  }
}
