/** A conversation that is about one row at a time, such as one branch of a company, and how a message changes that row. */
import { readSelections } from "@weir/agent";
import type { CatalogTable, TableEntry } from "@weir/messages";
import { stem, terms } from "@weir/search";
import { identifier } from "../text/identifier.ts";
import { serveSteps } from "./agent-tasks.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import { findNamedRows, type LabelledRow } from "./find-named-row.ts";
import { MAX_KEPT_ROWS, nounsOf, tableIdentifiedBy } from "./rows.ts";
import { followSelection } from "./selections.ts";
import { quoted, readable } from "./sentences.ts";

const MAX_OFFERED = 10;

/** A session's own agent that reads, whose description starts with "Switches", and whose one input is a table's key. */
interface Switcher extends TableEntry {
  readonly agent: string;
  readonly port: string;
  /** The tables whose rows each belong to one row of `table`. */
  readonly children: readonly CatalogTable[];
}

function switcherOf({ turn: { context } }: Dialogue): Switcher | undefined {
  return [...(context.isRestricted ? context.agents.values() : [])].flatMap(({ name, description, effect, inputs }) => {
    const [entry, [port, ...others]] = [context.catalog.get(name), Object.keys(inputs)];
    if (!entry || !port || others.length > 0 || effect !== "read" || terms(description)[0] !== stem("switch"))
      return [];
    const found = tableIdentifiedBy(entry, port, context.tables ?? []);
    const isChild = ({ foreignKeys }: CatalogTable): boolean =>
      foreignKeys.some((key) => key.table === found?.table.name);
    return found ? { ...found, agent: name, port, children: found.source.tables.filter(isChild) } : [];
  })[0];
}

/** The session's switcher, if no row has been chosen yet and one of these tables (as `source.table`) depends on it. */
function unchosen(tables: readonly string[], dialogue: Dialogue): Switcher | undefined {
  const switcher = switcherOf(dialogue);
  const isChosen = dialogue.selections.some(({ restrictsTo }) => restrictsTo);
  const depends = switcher?.children.some(({ name }) => tables.includes(`${switcher.source.name}.${name}`));
  return depends && !isChosen ? switcher : undefined;
}

/** A note for an answer from these tables, if it spans all the rows that the user could have chosen from. */
export function noteIfUnchosen(tables: readonly string[], dialogue: Dialogue): string | undefined {
  const switcher = unchosen(tables, dialogue);
  return switcher && `This covers all ${readable(switcher.table.name)}, since you have not chosen one.`;
}

/** Asks the user to choose a row before an agent works on a table that depends on it. The request waits for the answer. */
export async function askIfUnchosen(
  request: string,
  { source, table }: TableEntry,
  dialogue: Dialogue,
): Promise<Outcome | undefined> {
  const switcher = unchosen([`${source.name}.${table.name}`], dialogue);
  if (!switcher) return undefined;
  dialogue.memo.waiting = request;
  return askWhich(switcher, await readLabels(switcher, dialogue));
}

function askWhich({ table }: Switcher, rows: readonly LabelledRow[]): Outcome {
  const labels = rows.length > MAX_OFFERED ? [] : rows.map(({ label }) => label);
  const choice = new Intl.ListFormat("en", { type: "disjunction" }).format(labels);
  return {
    kind: "question",
    text: `I work on one of the ${readable(table.name)} at a time. Which do you mean${choice && `: ${choice}`}?`,
  };
}

/** The rows to choose from. None if the table has no column of names, or is too large to search in each turn. */
async function readLabels({ source, table }: Switcher, dialogue: Dialogue): Promise<LabelledRow[]> {
  const label = table.columns.find(({ name }) => /(?:^|_)(?:name|title)$/i.test(name));
  if (!label) return [];
  const [key, from] = [identifier(table.primaryKey[0] ?? "id"), `${identifier(source.name)}.${identifier(table.name)}`];
  const sql = `SELECT ${key}, ${identifier(label.name)} FROM ${from} ORDER BY 1`;
  const found = await dialogue.lookUp({ sql, maxRows: MAX_KEPT_ROWS });
  return (found?.truncated === false ? found.rows : []).flatMap(([id, text]) =>
    typeof text === "string" && (typeof id === "string" || typeof id === "number") ? { key: id, label: text } : [],
  );
}

/** What came of the row that a message names, and what is left to serve. */
export interface Switched {
  readonly outcome?: Outcome;
  readonly rest?: string;
}

/** Switches to the row that a message names, or asks if that is unclear. `waiting` is a request that needed the choice. */
export async function* switchFocus(
  message: string,
  waiting: string | undefined,
  dialogue: Dialogue,
): Serving<Switched> {
  const switcher = switcherOf(dialogue);
  if (!switcher) return { rest: message };
  const nouns = { own: nounsOf(switcher.table), related: switcher.children.flatMap(nounsOf) };
  const named = findNamedRows(message, await readLabels(switcher, dialogue), nouns);
  const [row, ...others] = named?.rows ?? [];
  if (!named || !row) return { rest: message };

  const { memo, turn } = dialogue;
  const current = dialogue.selections.findLast(({ restrictsTo }) => restrictsTo !== undefined);
  const isCurrent = current?.values.length === 1 && current.values[0] === row.key;
  if (others.length > 0)
    return current || named.rest !== message ? ask(askWhich(switcher, named.rows)) : { rest: message };
  if (isCurrent && named.rest !== "") return { rest: named.rest };
  if (!named.isCertain) {
    const text = `We are on ${current?.restrictsTo}. To ask about ${row.label}, first say ${quoted(`switch to ${row.label}`)}.`;
    return current ? ask({ kind: "question", text }) : { rest: message };
  }

  const inputs = { [switcher.port]: row.key };
  const outcome = yield* serveSteps([{ id: dialogue.nextId(), kind: "call", agent: switcher.agent, inputs }], dialogue);
  if (outcome.kind !== "answer") return { outcome };
  const { revision, selections } = await turn.ctx.step(dialogue.nextId(), async () => readSelections(turn.ctx));
  dialogue.selections = selections;
  // Nothing that was shown before the switch can be referred to after it.
  followSelection({ revision, selections: [] }, dialogue);
  return { outcome: { ...outcome, tables: [] }, rest: named.rest || waiting };

  function ask(question: Outcome): Switched {
    Object.assign(memo, { unanswered: message, rows: undefined });
    return { outcome: question };
  }
}
