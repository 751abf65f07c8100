import { useInfiniteQuery } from "@tanstack/react-query";
import { ActionButton, type Column, Grid, Loaded } from "@weir/react";
import type { ReactNode } from "react";

interface PagedGridProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  /** Shown in place of a grid with no rows. */
  readonly empty: ReactNode;
  readonly queryKey: readonly unknown[];
  read(after: string | undefined): Promise<{ readonly rows: readonly Row[]; readonly next?: string }>;
}

/** A grid that is read from its newest rows back, a page at a time. */
export function PagedGrid<Row>({ label, columns, empty, queryKey, read }: PagedGridProps<Row>): ReactNode {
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
  const rows = query.data?.pages.flatMap((page) => page.rows) ?? [];
  return (
    <Loaded query={query}>
      {() => (
        <>
          {rows.length === 0 ? (
            empty
          ) : (
            <Grid label={label} columns={columns} rows={rows} first={Number.POSITIVE_INFINITY} />
          )}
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
