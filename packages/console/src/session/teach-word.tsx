import { useQuery } from "@tanstack/react-query";
import { type Json, type JsonObject, parse, type Reply } from "@weir/core";
import { type CatalogSource, DeclineDetailsSchema, TaughtWordSchema } from "@weir/messages";
import { DialogButton, Loaded, SchemaForm } from "@weir/react";
import { type ReactNode, useState } from "react";
import { useSource } from "../data/use-source.ts";
import { weir } from "../shell/client.ts";

/** A column with more values than this holds names or ids, for which no one has another word. */
const MAX_VALUES = 20;

interface TeachProps {
  readonly word: string;
  onTaught(): void;
}

/** Where a question was declined for a word that the data lacks, offers to add that word to the catalog. */
export function TeachWord({ reply, onTaught }: { readonly reply: Reply; onTaught(): void }): ReactNode {
  const [word] = [reply, ...reply.runs].flatMap(
    ({ error }) => DeclineDetailsSchema.safeParse(error?.details).data?.unplaced ?? [],
  );
  if (word === undefined || reply.kind === "answer") return null;
  return (
    <DialogButton label={`Teach "${word}"`} title="Teach a word">
      {(close) => (
        <ChooseSource
          word={word}
          onTaught={() => {
            close();
            onTaught();
          }}
        />
      )}
    </DialogButton>
  );
}

function ChooseSource(props: TeachProps): ReactNode {
  const [chosen, choose] = useState<string>();
  const listed = useQuery({ queryKey: ["sources", "list"], queryFn: () => weir.sources.list() });
  return (
    <Loaded query={listed}>
      {(sources) => {
        const source = chosen ?? sources.find(({ tables }) => tables > 0)?.name ?? "";
        return (
          <>
            <label className="field">
              <span>Source</span>
              <select value={source} onChange={({ target }) => choose(target.value)}>
                {sources.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
            <ChooseMeaning key={source} source={source} {...props} />
          </>
        );
      }}
    </Loaded>
  );
}

function ChooseMeaning({ source, word, onTaught }: TeachProps & { readonly source: string }): ReactNode {
  const teach = async (filled: Json): Promise<void> => {
    await weir.sources.teach(parse(TaughtWordSchema, { ...(filled as JsonObject), source }, { what: "The word" }));
    onTaught();
  };
  return (
    <Loaded query={useSource(source)}>
      {(catalog) => (
        <SchemaForm
          schema={formFor(catalog)}
          value={{ word }}
          submit="Teach it, and ask again"
          stale="sources"
          onSubmit={teach}
        />
      )}
    </Loaded>
  );
}

/** A word can stand for a table, a column or one of its values. */
function formFor({ tables }: CatalogSource): JsonObject {
  const meanings = tables.flatMap(({ name: table, columns }): Json[] => [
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
    properties: { word: { type: "string" }, means: { oneOf: meanings } },
    required: ["word", "means"],
  };
}
