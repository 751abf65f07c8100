import type { CatalogSource } from "@weir/messages";
import type { QueryContext } from "../query-context.ts";
import { isAdditive, isMoney } from "../reader/amounts.ts";
import { startDatesOf } from "../reader/dates.ts";
import { fieldName, things } from "../reader/describe.ts";
import type { ValueFinder } from "../reader/link/find-values.ts";
import { isUnambiguous, readQuestion } from "../reader/read-question.ts";
import {
  type Entity,
  type Field,
  isDated,
  isKey,
  isLabel,
  isQuantity,
  isText,
  type Schema,
  schemaOf,
} from "../reader/schema.ts";

const MAX_TABLES = 2;
/** No question is suggested that groups by a column with more values than this, since the answer would be too long. */
const MAX_GROUPS = 20;

/** These questions name no values, so reading them sends no query to a source. */
const NO_VALUES: ValueFinder = { spelled: async () => new Map(), containing: async () => [] };

/**
 * Caches the questions by entity. It never goes stale, since each revision and view of a source has its own entity
 * objects.
 */
const byEntity = new WeakMap<Entity, Promise<string[]>>();

/**
 * Suggests questions about the tables that a query read, given as `source.table`. Each is unambiguous without a chat
 * model, and names only what the asker may read.
 */
export async function relatedQuestions(tables: readonly string[], queryContext: QueryContext): Promise<string[]> {
  const names = tables.map((table) => table.slice(0, table.indexOf(".")));
  const sources = await queryContext.catalog.entries([...new Set(names)]);
  const today = queryContext.clock.now.toISOString().slice(0, "yyyy-mm-dd".length);
  const read = sources
    .map(schemaOf)
    .flatMap((schema) => schema.entities.map((entity) => ({ schema, entity })))
    .filter(({ schema, entity }) => tables.includes(`${schema.source.name}.${entity.table.name}`))
    .sort((a, b) => (b.entity.table.rows ?? 0) - (a.entity.table.rows ?? 0));
  const lists = read.slice(0, MAX_TABLES).map(({ schema, entity }) => {
    if (!byEntity.has(entity)) byEntity.set(entity, readableQuestions(entity, schema, today));
    return byEntity.get(entity) ?? [];
  });
  return (await Promise.all(lists)).flat();
}

async function readableQuestions(entity: Entity, schema: Schema, today: string): Promise<string[]> {
  const found: string[] = [];
  for (const question of questionsAbout(entity, schema.source)) {
    if (isUnambiguous(await readQuestion(question, { schema, today, finder: NO_VALUES, scope: [entity] })))
      found.push(question);
  }
  return found;
}

function isCategory(field: Field): boolean {
  const { distinct = 0, sampled = 0, nulls = 0 } = field.column.profile ?? {};
  const hasFewValues = distinct > 1 && distinct <= Math.min(MAX_GROUPS, (sampled - nulls) * 0.7);
  return hasFewValues && isText(field) && !isKey(field) && !isLabel(field) && !isDated(field);
}

/**
 * Whether a field is a quantity. An integer may be a phone number, a room or a year, so it counts only if its name or
 * unit shows that it measures something.
 */
function isMeasure(field: Field): boolean {
  const { type, unit, name } = field.column;
  const isFractional = type === "number" && !/^(?:lat|lng|lon)/i.test(name);
  return isQuantity(field) && (isFractional || unit !== undefined || isMoney(field) || isAdditive(field));
}

function questionsAbout(entity: Entity, { metrics = [] }: CatalogSource): string[] {
  if (entity.table.kind === "chunks") return [];
  const rows = things(entity);
  const fields = entity.fields.filter(({ column }) => !column.sensitive && !column.labels?.audience);
  const [category, otherCategory] = fields.filter(isCategory).map((field) => fieldName(field));
  const [quantity] = fields.filter(isMeasure).map((field) => fieldName(field));
  const metric = metrics.find(({ table }) => table === entity.table.name)?.name;
  const hasDate = startDatesOf(entity).filter(isDated).length === 1;
  return [
    metric && hasDate && `What is the ${metric} by month?`,
    category && `How many ${rows} are there by ${category}?`,
    quantity && `What are the top 5 ${rows} by ${quantity}?`,
    hasDate && `How many ${rows} are there by month?`,
    quantity && category && `What is the average ${quantity} of ${rows} by ${category}?`,
    otherCategory && `How many ${rows} are there by ${otherCategory}?`,
  ].filter((question) => typeof question === "string");
}
