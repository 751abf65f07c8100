import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ActionButton } from "./action.tsx";
import { Loaded } from "./states.tsx";

interface PagesProps<Row> {
  readonly queryKey: readonly unknown[];
  read(after: string | undefined): Promise<{ readonly rows: readonly Row[]; readonly next?: string }>;
  children(rows: Row[]): ReactNode;
}

/** A list that is read from its newest rows back, a page at a time. */
export function Pages<Row>({ queryKey, read, children }: PagesProps<Row>): ReactNode {
  const query = useInfiniteQuery({
    queryKey,
    async queryFn({ pageParam }) {
      let page = await read(pageParam);
      while (page.rows.length === 0 && page.next !== undefined) page = await read(page.next);
      return page;
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={query}>
      {({ pages }) => (
        <>
          {children(pages.flatMap(({ rows }) => rows))}
          {query.hasNextPage && (
            <div className="row">
              <ActionButton label="Show older" act={() => query.fetchNextPage()} />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
