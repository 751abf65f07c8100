import { type Json, type JsonObject, parse, type Reply, valueAt } from "@weir/core";
import { type CatalogSource, DeclineDetailsSchema, TaughtWordSchema } from "@weir/messages";
import { DialogButton, Loaded, SchemaForm } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { Toggle } from "../ui/layout.tsx";
import { NewMetric } from "./metrics.tsx";
import { useSource, useSources } from "./use-source.ts";

/** Values are offered for synonyms only in a column with at most this many. More are probably names or ids. */
const MAX_VALUES = 20;
const SUBMIT = "Teach it, and ask again";

const QUERY_FORM = {
  type: "object",
  properties: {
    sql: {
      type: "string",
      format: "textarea",
      title: "Query",
      description: "One SELECT. It answers this very question from now on",
    },
  },
  required: ["sql"],
};

interface TeachProps {
  /** The word that matched nothing in the data, if known. */
  readonly word?: string;
  /** The declined question. If given, the user can also supply a query that answers all of it. */
  readonly question?: string;
  /** The sources that the question was asked of. All by default. */
  readonly among?: readonly string[];
  onTaught(): void;
}

/** Where a reply declined a question for a word that the data lacks, offers to add that word to the catalog. */
export function TeachWord({ reply, onTaught }: { readonly reply: Reply; onTaught(): void }): ReactNode {
  const [word] = [reply, ...reply.runs].flatMap(
    ({ error }) => DeclineDetailsSchema.safeParse(error?.details).data?.unplaced ?? [],
  );
  return word !== undefined && reply.kind !== "answer" && <TeachButton word={word} onTaught={onTaught} />;
}

export function TeachButton({ onTaught, ...lesson }: TeachProps): ReactNode {
  return (
    <DialogButton label={lesson.word === undefined ? "Teach" : `Teach "${lesson.word}"`} title="Teach the catalog">
      {(close) => (
        <Teach
          {...lesson}
          onTaught={() => {
            close();
            onTaught();
          }}
        />
      )}
    </DialogButton>
  );
}

function Teach(props: TeachProps): ReactNode {
  const { word, question, among } = props;
  const [chosen, choose] = useState<string>();
  const [kind, setKind] = useState(word === undefined ? "query" : "word");
  const kinds = { word: "A synonym", metric: "A metric", ...(question !== undefined && { query: "A query" }) };
  return (
    <Loaded query={useSources()}>
      {(all) => {
        const names = all
          .filter(({ name, kind }) => kind !== "text" && (among?.includes(name) ?? true))
          .map(({ name }) => name);
        const source = chosen ?? names[0];
        if (source === undefined) return <p>There is no source of tables to teach.</p>;
        return (
          <>
            {question && <p className="lines muted">{question}</p>}
            <Toggle label="What to teach" options={kinds} value={kind} onChange={setKind} />
            <label className="field">
              <span>Source</span>
              <select value={source} onChange={({ target }) => choose(target.value)}>
                {names.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
            <TeachForm key={`${source} ${kind}`} name={source} kind={kind} {...props} />
          </>
        );
      }}
    </Loaded>
  );
}

function TeachForm({
  name,
  kind,
  word,
  question = "",
  onTaught,
}: TeachProps & { readonly name: string; readonly kind: string }): ReactNode {
  const teachWord = async (filled: Json): Promise<void> => {
    await weir.sources.teach(
      parse(TaughtWordSchema, { ...(filled as JsonObject), source: name }, { what: "The word" }),
    );
    onTaught();
  };
  const teachQuery = async (filled: Json): Promise<void> => {
    const sql = String(valueAt(filled, ["sql"]));
    // Running it first refuses a broken query, and says which tables it reads.
    const { provenance } = await weir.query({ sql, sources: [name], maxRows: 1 });
    const uses = provenance.tables.map((address) => ({ source: name, table: address.slice(name.length + 1) }));
    if (uses.length === 0) throw new Error(`The query reads no table of ${name}.`);
    await weir.sources.record({ question, query: sql, uses, accepted: true });
    onTaught();
  };
  return (
    <Loaded query={useSource(name)}>
      {(source) =>
        kind === "metric" ? (
          <NewMetric source={source} name={word} submit={SUBMIT} onSaved={onTaught} />
        ) : (
          <SchemaForm
            schema={kind === "query" ? QUERY_FORM : synonymForm(source)}
            value={{ word }}
            submit={SUBMIT}
            stale="sources"
            onSubmit={kind === "query" ? teachQuery : teachWord}
          />
        )
      }
    </Loaded>
  );
}

/** A word can stand for a metric, a table, a column or one of its values. */
function synonymForm({ tables, metrics = [] }: CatalogSource): JsonObject {
  const ofMetrics = metrics.map(({ name }) => ({ title: `${name} (a metric)`, const: { metric: name } }));
  const ofTables = tables.flatMap(({ name: table, columns }): Json[] => [
    { title: table, const: { table } },
    ...columns.flatMap(({ name: column, type, profile }): Json[] => [
      { title: `${table}.${column}`, const: { table, column } },
      ...(type === "text" && profile && profile.distinct <= MAX_VALUES ? profile.values : []).map(({ value }) => ({
        title: `${table}.${column} = ${value}`,
        const: { table, column, value },
      })),
    ]),
  ]);
  return {
    type: "object",
    properties: { word: { type: "string" }, means: { oneOf: [...ofMetrics, ...ofTables] } },
    required: ["word", "means"],
  };
}
