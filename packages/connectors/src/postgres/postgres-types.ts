import { exactNumber, type Json, parseExactJson } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import pg from "pg";
import { columnTypeOf, isoTimestamp } from "../column-type.ts";

/** `domains` gives each domain with the type at the end of its chain of domains, and the modifier that the chain sets. */
export const WITH_DOMAINS = `WITH RECURSIVE domains(domain, base, modifier) AS (
  SELECT d.oid, b.oid, d.typtypmod FROM pg_type AS d JOIN pg_type AS b ON b.oid = d.typbasetype WHERE b.typtype <> 'd'
  UNION ALL SELECT oid, base, modifier FROM domains JOIN pg_type ON typbasetype = domain)`;

/** What the catalog says of a column's base type. */
export interface BaseType {
  /** As `format_type` gives it. */
  readonly name: string;
  /** `typtype`: "b" for a base type, "e" for an enum. */
  readonly kind: string;
  readonly isArray: boolean;
  readonly isBuiltIn: boolean;
}

/** Only a built-in type is known by its name. An enum, a range or an extension's type travels as text. */
export function typeOf({ name, kind, isArray, isBuiltIn }: BaseType): { type: ColumnType; nativeType: string } {
  if (isArray) return { type: "array", nativeType: name };
  if (kind !== "b" || !isBuiltIn) return { type: "text", nativeType: kind === "e" ? `enum ${name}` : name };
  return { type: name === "money" ? "number" : columnTypeOf(name), nativeType: name };
}

/** Gives one row of `ServerTypes`. Arrays of tables' row types are left out, since there is one for each table. */
export const SERVER_TYPES = `${WITH_DOMAINS}
  SELECT scale(0::money::numeric) AS "moneyScale", (SELECT json_object_agg(typarray, coalesce(base, oid)::bigint)
    FROM pg_type LEFT JOIN domains ON domain = oid WHERE typarray <> 0 AND typtype <> 'c' AND typdelim = ',') AS elements`;

export interface ServerTypes {
  /** The decimal places of `money`, which depend on the server's locale. */
  readonly moneyScale: number;
  /** By the id of an array type, the id of its elements' base type. */
  readonly elements: Readonly<Record<number, number>>;
}

type Parse = (text: string) => Json;

const { builtins } = pg.types;
const TEXT_ARRAY = 1009;
const standardParser = (id: number): Parse => pg.types.getTypeParser(id) as Parse;
const float: Parse = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

const PARSERS: Readonly<Record<number, Parse>> = {
  [builtins.BYTEA]: (hex) => Buffer.from(hex.slice(2), "hex").toString("base64"),
  [builtins.INT8]: exactNumber,
  [builtins.NUMERIC]: exactNumber,
  [builtins.FLOAT4]: float,
  [builtins.FLOAT8]: float,
  [builtins.JSON]: parseExactJson,
  [builtins.JSONB]: parseExactJson,
  [builtins.DATE]: String,
  [builtins.TIMESTAMP]: isoTimestamp,
  [builtins.TIMESTAMPTZ]: isoTimestamp,
  [builtins.INTERVAL]: String,
};

/** Every locale writes all of an amount's digits, with a minus sign or brackets if it is negative. */
function parseMoney(text: string, scale: number): Json {
  const digits = text.replace(/\D/g, "").padStart(scale + 1, "0");
  const point = digits.length - scale;
  return exactNumber(`${/[-(]/.test(text) ? "-" : ""}${digits.slice(0, point)}.${digits.slice(point)}`);
}

/** How the text of a value of this type becomes JSON. The server itself reports a domain as its base type. */
export function parserFor(id: number, types: ServerTypes): Parse {
  const element = types.elements[id];
  if (element === undefined)
    return id === builtins.MONEY ? (text) => parseMoney(text, types.moneyScale) : (PARSERS[id] ?? standardParser(id));
  const parse = parserFor(element, types);
  const deep = (value: Json): Json =>
    Array.isArray(value) ? value.map(deep) : value === null ? null : parse(String(value));
  return (text) => deep(standardParser(TEXT_ARRAY)(text));
}
