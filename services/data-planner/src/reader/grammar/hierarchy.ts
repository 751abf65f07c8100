import { type Condition, fieldTerm, readingOf } from "../reading.ts";
import { type Field, isLabel, type Link } from "../schema.ts";
import { COPULA } from "./lexicon.ts";
import { field } from "./names.ts";
import {
  after,
  assume,
  either,
  map,
  notBefore,
  onlyAfter,
  optional,
  type Parser,
  sequence,
  upTo,
  where,
  words,
} from "./parser.ts";
import type { Test } from "./phrase.ts";
import { storedValues } from "./value-tests.ts";
import { verbs } from "./verbs.ts";

/** The keys by which a table refers to itself, as an employee does to their manager. */
const selfLinks = assume(({ scope }) =>
  scope.flatMap(({ links }) => links.filter(({ child, parent }) => child === parent)),
);

/** Parses the column name of a self-referencing key, such as "manager". */
const role: Parser<Link> = map(sequence(field, selfLinks), ([named, link]) =>
  link.on[0]?.child === named ? link : undefined,
);

const label = where(storedValues, ({ condition }) => isLabel(condition.field));

/** Parses a person's whole name, and never just one half of it. */
const name: Parser<Test[]> = (input, at) =>
  input.values.some(({ end, value }) => end === at && isLabel(value.field))
    ? []
    : map(notBefore(sequence(label, upTo(1, label)), label), ([first, rest]) => [first, ...rest])(input, at);

/** The rows that are one step up or down a self-referencing key from the rows with these names. */
function stepFrom(names: readonly Test[], { child: entity, on }: Link, direction: "up" | "down"): Test | undefined {
  const where: Condition[] = names.map(({ condition }) => condition);
  if (!where.every((each) => each.kind === "is" && each.field.entity === entity)) return undefined;
  const end = (side: "child" | "parent"): Field[] => on.map((pair) => pair[side]);
  const [fields, shown] = direction === "up" ? [end("parent"), end("child")] : [end("child"), end("parent")];
  const reading = readingOf(entity, { show: shown.map(fieldTerm), where });
  return {
    kind: "test",
    condition: { kind: "among", fields, reading },
    form: "noun",
    notes: names.flatMap(({ notes = [] }) => notes),
  };
}

/** Parses a step in a hierarchy: "Ada's manager", "whose manager is Ada", "reports to Ada". */
export const HIERARCHY: Parser<Test> = either(
  map(sequence(name, words("'s|'"), role), ([names, , link]) => stepFrom(names, link, "up")),
  map(sequence(onlyAfter(/^(?:does|did)$/, name), words("report to|work for"), selfLinks), ([names, , link]) =>
    stepFrom(names, link, "up"),
  ),
  map(sequence(words("manages"), name, selfLinks), ([, names, link]) => stepFrom(names, link, "up")),
  map(sequence(role, words("of|for"), name), ([link, , names]) => stepFrom(names, link, "up")),
  map(sequence(after(words("whose|with"), role), optional(COPULA), name), ([link, , names]) =>
    stepFrom(names, link, "down"),
  ),
  map(
    sequence(
      either(sequence(verbs("report"), words("to")), words("managed by|works for|work for|works under|work under")),
      name,
      selfLinks,
    ),
    ([, names, link]) => stepFrom(names, link, "down"),
  ),
);
