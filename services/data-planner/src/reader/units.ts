import { singular } from "./link/word-forms.ts";

/** A unit, as a multiple of its dimension's base unit. Each currency is a dimension of its own. */
export interface Unit {
  readonly dimension: string;
  readonly size: number;
}

const CURRENCIES = {
  usd: "$ dollar buck",
  eur: "€ euro",
  gbp: "£ pound quid",
  jpy: "¥ yen",
  chf: "franc",
  inr: "₹ rupee",
};
/** The minor unit of a currency that is not named. */
export const CENTS: Unit = { dimension: "money", size: 0.01 };

const SIZES: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  ...Object.fromEntries(Object.entries(CURRENCIES).map(([code, names]) => [code, { [`${code} ${names}`]: 1 }])),
  time: { "ms millisecond": 0.001, "sec second": 1, "min minute": 60, "h hr hour": 3600, day: 86_400, week: 604_800 },
  mass: { "g gram": 1, "kg kilo kilogram": 1000, tonne: 1e6, "lb lbs": 453.59237 },
  data: { mb: 1, gb: 1000, tb: 1e6 },
  energy: { kwh: 1, mwh: 1000 },
  volume: { ml: 0.001, "l litre liter": 1 },
  length: { mm: 0.001, cm: 0.01, "m meter metre": 1, "km kilometer kilometre": 1000, mile: 1609.344 },
};

const UNITS: ReadonlyMap<string, Unit> = new Map([
  ["cent", CENTS],
  ...Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).flatMap(([names, size]) =>
      names.split(" ").map((name) => [name, { dimension, size }] as const),
    ),
  ),
]);

export const unitNamed = (word = ""): Unit | undefined => UNITS.get(singular(word.toLowerCase()));

export const isCurrency = (unit: Unit | undefined): boolean =>
  unit === CENTS || Object.hasOwn(CURRENCIES, unit?.dimension ?? "");
