/** Completes a call from the data: with the rows that a request names, a figure that it asks for, or a share of one. */
import type { Json, Step } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import { terms, tokenize } from "@weir/search";
import type { Entry } from "../catalog.ts";
import { isNumeric, isText, kindTaken, rolesOf, takesId } from "../grounded/ports.ts";
import type { TurnStep } from "../loop/step.ts";
import { currencyCode } from "../text/locale-names.ts";
import { constantInputs, prefixed, serveSteps, serveTask, taskWith } from "./agent-tasks.ts";
import { completeList, listInputOf } from "./complete-list.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import { declineLostReference, readingBefore } from "./lost-reference.ts";
import type { Rows } from "./memo.ts";
import type { PartialCall } from "./read-part.ts";
import {
  looksBack,
  MAX_ROWS,
  meansSeveral,
  pathTo,
  pickRows,
  pointsBack,
  readPaths,
  rowsOf,
  tableIdentifiedBy,
  tableOf,
} from "./rows.ts";
import { capitalised, listed, quoted, readable, showValue } from "./sentences.ts";

const FRACTIONS: Readonly<Record<string, number>> = { half: 1 / 2, third: 1 / 3, quarter: 1 / 4 };
const MONEY = new Set(terms("total amount price"));

interface Completing {
  readonly request: string;
  readonly call: PartialCall;
  readonly entry: Entry;
  readonly dialogue: Dialogue;
}

/** Fills a call's missing inputs from the data. Undefined if the data cannot complete it. */
export async function* completeCall(
  request: string,
  call: PartialCall,
  dialogue: Dialogue,
): Serving<Outcome | undefined> {
  const entry = dialogue.drafting.knowledge.catalog.get(call.agent);
  if (!entry) return undefined;
  const completing = { request, call, entry, dialogue };
  const { reference, missing } = call;
  const list = listInputOf(entry, missing, dialogue);
  if (list) return yield* completeList(request, call, list, dialogue);
  const shared = yield* withShare(completing);
  if (shared || missing.length === 0 || reference === undefined) return shared;

  const { memo } = dialogue;
  if (pointsBack(reference, memo.rows?.table)) {
    const picked = memo.rows && pickRows(reference, memo.rows);
    const outcome = picked && (yield* withRows(completing, picked.rows, picked.isPlural));
    // If no rows that were shown fit, ask the user for the value.
    return outcome ?? (call.isNamed ? yield* serveTask(taskWith(request, call, {}), dialogue) : undefined);
  }
  if (call.leftOut.length === 0) return undefined;
  const lost = call.isNamed ? declineLostReference(reference, dialogue) : undefined;
  if (lost) return lost;
  const found = await dialogue.lookUp({
    question: `show ${reference}`,
    previous: looksBack(reference) ? readingBefore(reference, dialogue) : undefined,
    maxRows: MAX_ROWS,
  });
  if (!found) return undefined;
  const rows = rowsOf(found.subject, found.truncated);
  const byRows = rows && (yield* withRows(completing, rows, meansSeveral(reference, rows), found));
  return byRows ?? (yield* withFigure(completing, found));
}

async function* withRows(
  completing: Completing,
  rows: Rows,
  isPlural: boolean,
  found?: QueryResult,
): Serving<Outcome | undefined> {
  const { request, call, entry, dialogue } = completing;
  const table = await tableOf(rows, dialogue);
  // For a write, fill only the inputs that identify the row. The value to set must never be filled with the row's old
  // value.
  const ports = call.missing.filter(
    (port) =>
      entry.agent.effect === "read" ||
      !entry.objectTerms.includes(rolesOf(port).at(-1) ?? "") ||
      takesId(port) ||
      rolesOf(port).join() === terms(rows.table).join(),
  );
  const paths = ports.flatMap((port) => {
    const path = table && pathTo(entry, port, table);
    return path ? { port, ...path } : [];
  });
  if (paths.length === 0) return undefined;

  const what = quoted(call.reference ?? "");
  const tables = found && [{ columns: found.columns, rows: found.rows }];
  if (rows.count === 0) return { kind: "decline", text: `I found nothing for ${what}.` };
  if (rows.count > MAX_ROWS)
    return {
      kind: "decline",
      text: `${capitalised(what)} is more than ${MAX_ROWS} ${readable(rows.table)}. Please narrow it down.`,
    };
  if (found) Object.assign(dialogue.memo, { rows, reading: found.reading });
  if (rows.count > 1 && !isPlural)
    return {
      kind: "question",
      text: `${what} fits ${rows.count} ${readable(rows.table)}. Which one do you mean?`,
      tables,
    };

  const cells = await readPaths(rows, paths, dialogue);
  const asInput = (port: string, cell: Json): Json => (isText(entry.agent.inputs[port] ?? {}) ? String(cell) : cell);
  const tasks = cells.flatMap((row) =>
    row.includes(null)
      ? []
      : taskWith(
          request,
          call,
          Object.fromEntries(paths.map(({ port }, at) => [port, asInput(port, row[at] as Json)])),
        ),
  );
  const lacking = rows.keys.filter((_, at) => cells[at]?.includes(null)).map((key) => key.join(" "));
  const subject =
    found?.covers ??
    `${rows.count === 1 ? readable(rows.table).replace(/s$/, "") : readable(rows.table)} ${listed(rows.keys.map((key) => key.join(" ")))}`;
  const gap =
    lacking.length > 0 ? ` There is no ${listed(paths.map(({ port }) => readable(port)))} for ${listed(lacking)}.` : "";
  const note = `${capitalised(subject)}.${gap}`;
  const [task, ...more] = [...new Map(tasks.map((each) => [JSON.stringify(each.plan), each])).values()];
  if (!task) return { kind: "answer", text: note, tables };
  if (more.length === 0) return prefixed(note, yield* serveTask(task, dialogue));

  const inputs = [task, ...more].map(({ plan }) => constantInputs(Object.values(plan.steps)[0] as Step, {}));
  if (!inputs.every((given) => given !== undefined)) return undefined;
  Object.assign(dialogue.memo, { task, last: "agents" });
  const steps = inputs.map(
    (given): TurnStep => ({ id: dialogue.nextId(), kind: "call", agent: entry.name, inputs: given }),
  );
  return prefixed(note, yield* serveSteps(steps, dialogue));
}

/**
 * Completes a call with a single figure from the data, and its currency if the catalog has one: "the total of order 7
 * in USD".
 */
async function* withFigure(
  completing: Completing,
  { rows, columns, origins, covers }: QueryResult,
): Serving<Outcome | undefined> {
  const { request, call, entry, dialogue } = completing;
  const { inputs } = entry.agent;
  const [port, ...others] = call.missing.filter((name) => isNumeric(inputs[name] ?? {}) && !takesId(name));
  const figures = columns.flatMap((name, at) =>
    typeof rows[0]?.[at] === "number" && !takesId(origins?.[at]?.column ?? name) ? at : [],
  );
  const [at] = figures;
  const isAsked =
    at !== undefined &&
    (columns.length === 1 || terms(columns[at] ?? "").some((term) => terms(call.reference ?? "").includes(term)));
  if (!port || others.length > 0 || rows.length !== 1 || figures.length !== 1 || !isAsked) return undefined;
  const [figure, unit] = [rows[0]?.[at] as number, origins?.[at]?.unit];
  const code = currencyCode(unit ?? "");
  // A figure in a unit that is not a currency, such as cents or kilograms, cannot be passed on as it is.
  if (unit !== undefined && !code) return undefined;
  const takesCode = (name: string): boolean =>
    kindTaken(name, inputs[name] ?? {}) === "currency" || [inputs[name]?.enum].flat().includes(code);
  const from = code && call.missing.find(takesCode);
  const task = taskWith(request, call, { [port]: figure, ...(from && { [from]: code }) });
  return prefixed(
    `${capitalised(covers ?? call.reference ?? "")}: ${showValue(figure, "", unit)}.`,
    yield* serveTask(task, dialogue),
  );
}

/** Completes a call with a share of a row's only money column: "half of order 7", "10% of order 7". */
async function* withShare(completing: Completing): Serving<Outcome | undefined> {
  const { request, call, entry, dialogue } = completing;
  const [token, ...rest] = tokenize(call.leftOut.join(" "));
  const share = token?.kind === "percent" ? Number(token.value) / 100 : FRACTIONS[token?.word ?? ""];
  const bindings = Object.entries((Object.values(call.plan.steps)[0] as Step).inputs);
  const given = Object.fromEntries(
    bindings.flatMap(([port, binding]) => ("value" in binding ? [[port, binding.value]] : [])),
  );
  if (
    !token ||
    rest.length > 0 ||
    !(typeof share === "number" && share > 0 && share <= 1) ||
    !request.includes(`${token.text} of `)
  )
    return undefined;
  const amounts = Object.entries(entry.agent.inputs).filter(
    ([port, schema]) => isNumeric(schema) && MONEY.has(rolesOf(port).at(-1) ?? ""),
  );
  const [id, ...otherIds] = Object.keys(given).flatMap((port) => {
    const table = tableIdentifiedBy(entry, port, dialogue.turn.context.tables ?? []);
    return table ? { ...table, key: given[port] as Json } : [];
  });
  const [column, ...otherColumns] =
    id?.table.columns.filter(({ name, type }) => type === "number" && MONEY.has(rolesOf(name).at(-1) ?? "")) ?? [];
  const [[port] = [], ...otherPorts] = amounts;
  if (!id || !column || !port || port in given || otherIds.length + otherColumns.length + otherPorts.length > 0)
    return undefined;

  const rows = {
    source: id.source.name,
    table: id.table.name,
    key: [id.table.primaryKey[0] ?? "id"],
    keys: [[id.key]],
    count: 1,
  };
  const whole = (await readPaths(rows, [{ column }], dialogue))[0]?.[0];
  if (typeof whole !== "number")
    return { kind: "decline", text: `I found no ${readable(column.name)} for ${showValue(id.key, "id")}.` };
  const amount = Math.round(Number((whole * share * 100).toPrecision(12))) / 100;
  const note = `The ${readable(column.name)} is ${showValue(whole, "", column.unit)}, and ${token.text} of that is ${showValue(amount, "", column.unit)}.`;
  return prefixed(note, yield* serveTask(taskWith(request, call, { [port]: amount }), dialogue));
}
