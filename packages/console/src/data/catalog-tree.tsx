import type { CatalogTable, SourceSummary } from "@weir/messages";
import { count, Icon, type IconName, Loaded } from "@weir/react";
import type { ReactNode } from "react";
import { href } from "../shell/route.ts";
import { useSource } from "./use-source.ts";

const MAX_CHILDREN = 500;

export interface CatalogPath {
  readonly source?: string;
  readonly table?: string;
  readonly column?: string;
}

/** The catalog as a tree, from lakehouses down to columns. The branch to the selected item is expanded. */
export function CatalogTree({
  sources,
  path,
}: {
  readonly sources: readonly SourceSummary[];
  readonly path: CatalogPath;
}): ReactNode {
  const ofSource = ({ name, kind }: SourceSummary): ReactNode => (
    <li key={name}>
      <Leaf parts={[name]} icon="data" note={kind} isCurrent={path.source === name && !path.table} />
      {path.source === name && <Tables source={name} path={path} />}
    </li>
  );
  return (
    <ul className="tree">
      {grouped(
        sources,
        ({ lakehouse }) => lakehouse,
        (house) =>
          grouped(
            house,
            ({ lake }) => lake,
            (lake) => capped(lake, ofSource),
          ),
      )}
    </ul>
  );
}

/** Items under a heading for each group. Those in no group stand at this level. */
function grouped<Item>(
  items: readonly Item[],
  groupOf: (item: Item) => string | undefined,
  draw: (items: Item[]) => ReactNode,
): ReactNode {
  const within = (group: string | undefined): Item[] => items.filter((item) => groupOf(item) === group);
  const groups = [...new Set(items.map(groupOf))].filter((group) => group !== undefined);
  return (
    <>
      {groups.map((group) => (
        <li key={group}>
          <span className="leaf muted">
            <Icon name="folder" /> {group}
          </span>
          <ul>{draw(within(group))}</ul>
        </li>
      ))}
      {draw(within(undefined))}
    </>
  );
}

function capped<Item>(items: readonly Item[], draw: (item: Item) => ReactNode): ReactNode {
  return (
    <>
      {items.slice(0, MAX_CHILDREN).map(draw)}
      {items.length > MAX_CHILDREN && (
        <li className="leaf muted">Search for the other {count(items.length - MAX_CHILDREN)}</li>
      )}
    </>
  );
}

function Tables({ source, path }: { readonly source: string; readonly path: CatalogPath }): ReactNode {
  const ofTable = ({ name: table, rows, columns }: CatalogTable): ReactNode => (
    <li key={table}>
      <Leaf
        parts={[source, table]}
        icon="table"
        note={rows === undefined ? "" : count(rows)}
        isCurrent={path.table === table && !path.column}
      />
      {path.table === table && (
        <ul>
          {capped(columns, ({ name, type }) => (
            <li key={name}>
              <Leaf parts={[source, table, name]} note={type} isCurrent={path.column === name} />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
  return (
    <Loaded query={useSource(source)}>
      {({ tables }) => (
        <ul>
          {grouped(
            tables,
            ({ database }) => database,
            (some) => capped(some, ofTable),
          )}
        </ul>
      )}
    </Loaded>
  );
}

interface LeafProps {
  readonly parts: readonly string[];
  readonly icon?: IconName;
  readonly note: string;
  readonly isCurrent: boolean;
}

function Leaf({ parts, icon, note, isCurrent }: LeafProps): ReactNode {
  return (
    <a className="leaf" href={href("data", ...parts)} aria-current={isCurrent ? "page" : undefined}>
      {icon && <Icon name={icon} />}
      <span className="grow clip">{parts.at(-1)}</span>
      <span className="muted small">{note}</span>
    </a>
  );
}
