import { useQuery } from "@tanstack/react-query";
import { type Json, parse } from "@weir/core";
import { type DataHit, dataAdd, type SyncReport } from "@weir/messages";
import { Badge, DialogButton, Empty, hasCode, Loaded, SchemaForm, SearchBox, Unconfirmed } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { PageHeader, Tabs } from "../ui/layout.tsx";
import { AskData } from "./ask-data.tsx";
import { type CatalogPath, CatalogTree } from "./catalog-tree.tsx";
import { SourceDetails, SyncProblems } from "./source-details.tsx";
import { Unanswered } from "./unanswered.tsx";
import { useSources } from "./use-source.ts";

const HITS_PER_LEVEL = 8;

const SOURCE_FORM = {
  type: "object",
  properties: {
    url: {
      type: "string",
      title: "Address",
      description: "A URL, or a path on Weir's machine",
      examples: ["postgres://reader@db/hr"],
    },
    name: { type: "string", description: "That of the file or database by default" },
    description: { type: "string" },
    password: { type: "string", format: "password", description: "Kept apart from the log and the catalog" },
    lake: { type: "string", description: "Groups it with other sources" },
  },
  required: ["url"],
};

/** The form that adds a source. It stays open if there are read failures to report. */
function AddSource({ onDone }: { onDone(): void }): ReactNode {
  const [report, setReport] = useState<SyncReport>();
  const add = async (filled: Json, isConfirmed: boolean): Promise<void> => {
    const source = parse(dataAdd.request, filled, { what: "The source" });
    const added = await weir.sources.add({ ...source, onlyNew: !isConfirmed }).catch((error: Error) => {
      throw !isConfirmed && hasCode(error, "conflict") ? new Unconfirmed(error.message, "Replace") : error;
    });
    const { sources, failed } = added;
    if (sources[0]) go("data", sources[0].name);
    if ([...failed, ...sources.flatMap(({ warnings, unreadable }) => [...warnings, ...unreadable])].length === 0)
      onDone();
    else setReport(added);
  };
  if (report)
    return (
      <>
        <p>It was added, but not all of it could be read as it is.</p>
        <SyncProblems report={report} />
      </>
    );
  return <SchemaForm schema={SOURCE_FORM} submit="Add and sync" stale="sources" onSubmit={add} />;
}

/** The route segment of the page of unanswered questions. It cannot clash with a source, whose name never has a dot. */
const UNANSWERED = ".unanswered";

export default function DataPage(path: CatalogPath): ReactNode {
  const isCatalog = path.source !== UNANSWERED;
  const tabs = [
    { label: "Catalog", href: href("data"), current: isCatalog },
    { label: "Unanswered", href: href("data", UNANSWERED), current: !isCatalog },
  ];
  return (
    <>
      <PageHeader title="Data" about="The catalog of sources that queries and plans can read">
        {useRole("developer") && <Tabs label="Data pages" tabs={tabs} />}
        {useRole() && (
          <DialogButton label="Add a source" icon="plus" look="primary">
            {(close) => <AddSource onDone={close} />}
          </DialogButton>
        )}
      </PageHeader>
      {isCatalog ? (
        <Catalog {...path} />
      ) : (
        <div className="page">
          <Unanswered />
        </div>
      )}
    </>
  );
}

function Catalog(path: CatalogPath): ReactNode {
  const [query, setQuery] = useState("");
  const sources = useSources();
  return (
    <div className={path.source ? "browser has-choice" : "browser shows-both"}>
      <nav className="index" aria-label="Catalog">
        <SearchBox label="Search tables and columns" onSearch={setQuery} />
        {query ? (
          <Hits query={query} />
        ) : (
          <Loaded query={sources}>{(found) => <CatalogTree sources={found} path={path} />}</Loaded>
        )}
      </nav>
      <div className="page detail" tabIndex={0}>
        {path.source ? (
          <SourceDetails
            key={path.source}
            {...path}
            source={path.source}
            summary={sources.data?.find(({ name }) => name === path.source)}
          />
        ) : sources.data?.length === 0 ? (
          <Empty icon="data" title="No sources yet">
            Add a database, a folder of files or a graph. Weir profiles it, and can then answer questions from it.
          </Empty>
        ) : (
          <AskData />
        )}
      </div>
    </div>
  );
}

function Hits({ query }: { readonly query: string }): ReactNode {
  const hits = useQuery({
    queryKey: ["sources", "search", query],
    async queryFn({ signal }): Promise<DataHit[]> {
      const levels = (["table", "column"] as const).map((level) =>
        weir.sources.search({ query, level, limit: HITS_PER_LEVEL }, { signal }),
      );
      return (await Promise.all(levels)).flat();
    },
  });
  return (
    <Loaded query={hits}>
      {(found) =>
        found.length === 0 ? (
          <Empty icon="search" title="Nothing matches" />
        ) : (
          found.map(({ level, source, table, column, why }) => {
            const parts = [source, table, column].filter((part) => part !== undefined);
            return (
              <a key={parts.join(".")} className="item" href={href("data", ...parts)}>
                <span className="row">
                  <strong className="clip grow">{parts.join(".")}</strong>
                  <Badge>{level}</Badge>
                </span>
                <span className="why small two-lines">{why.join(". ")}</span>
              </a>
            );
          })
        )
      }
    </Loaded>
  );
}
