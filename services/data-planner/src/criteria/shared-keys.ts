import type { CatalogColumn } from "@weir/messages";
import { familyOf } from "../plan/columns.ts";
import type { TableAddress } from "../plan/plan.ts";
import { vocabulary } from "../values/words.ts";

/** Column names so generic that sharing one does not mean that two tables join on it. */
const GENERIC_NAMES = new Set(["id", "name", "description", "text", "type", "status", "code", "value"]);

export type KeyPair = readonly [own: CatalogColumn, other: CatalogColumn];

/** The columns by which two tables join: a foreign key, else an id that one names after the other, else shared names. */
export function sharedKeys(own: TableAddress, other: TableAddress): KeyPair[] {
  if (own.table === other.table) return [];
  const declared = [foreignKey(own, other), foreignKey(other, own).map(([a, b]): KeyPair => [b, a])].find(
    (pairs) => pairs.length > 0,
  );
  if (declared) return declared;

  const otherNames = other.table.columns.map((b) => fullName(other, b));
  const pairs = own.table.columns.flatMap((a) => {
    const name = fullName(own, a);
    return other.table.columns.filter((b, at) => otherNames[at] === name && mayMatch(a, b)).map((b): KeyPair => [a, b]);
  });
  const id = pairs.find(([column]) => vocabulary(column.name).at(-1) === "id");
  return id ? [id] : pairs.filter(([column]) => column.type === "text");
}

/** `products.id` is "product id", as is `orders.product_id`; `products.name` is "product", as is `orders.product`. */
function fullName({ table }: TableAddress, column: CatalogColumn): string {
  const name = vocabulary(column.name).join(" ");
  return (GENERIC_NAMES.has(name) ? `${vocabulary(table.name).join(" ")} ${name}` : name).replace(/ name$/, "");
}

function mayMatch(a: CatalogColumn, b: CatalogColumn): boolean {
  if (a.sensitive || b.sensitive || familyOf(a.type) === undefined || familyOf(a.type) !== familyOf(b.type))
    return false;
  if (!a.profile?.complete || !b.profile?.complete) return true;
  return a.profile.values.some(({ value }) => b.profile?.values.some((other) => other.value === value));
}

function foreignKey(from: TableAddress, to: TableAddress): KeyPair[] {
  const key =
    from.source === to.source ? from.table.foreignKeys.find(({ table }) => table === to.table.name) : undefined;
  return (key?.columns ?? []).flatMap((name, index): KeyPair[] => {
    const a = from.table.columns.find((column) => column.name === name);
    const b = to.table.columns.find((column) => column.name === key?.references[index]);
    return a && b ? [[a, b]] : [];
  });
}
