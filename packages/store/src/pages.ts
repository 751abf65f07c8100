import type { Collection, Stored } from "./store.ts";

const PAGE = 500;

/** As for `list`, but `limit` is the size of a page. */
type Range = Parameters<Collection<unknown>["list"]>[0];

/** All of a range, a page at a time. The documents of a page may be changed or deleted before the next is read. */
export async function* pagesOf<T>(collection: Collection<T>, range: Range = {}): AsyncGenerator<readonly Stored<T>[]> {
  const { limit = PAGE } = range;
  let { after } = range;
  do {
    const page = await collection.list({ ...range, after, limit });
    yield page;
    after = page[limit - 1]?.id;
  } while (after !== undefined);
}

export async function* documentsOf<T>(collection: Collection<T>, range?: Range): AsyncGenerator<Stored<T>> {
  for await (const page of pagesOf(collection, range)) yield* page;
}
