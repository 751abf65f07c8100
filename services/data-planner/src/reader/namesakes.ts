import { layoutOf } from "./layout.ts";
import { entityOf, fieldTerm, identified, isMeasure, type Reading, readingOf, unique } from "./reading.ts";
import { isLabel, isPeople } from "./schema.ts";

/** A reading that lists the people whom `reading` selects by one name. Undefined if it selects no one by name. */
export function peopleNamed({ where, show }: Reading): Reading | undefined {
  const names = where.filter((each) => each.kind === "is" && each.values.length === 1 && isLabel(each.field));
  const entity = names.map(identified).find((each) => each && isPeople(each) && each.key.length > 0);
  const isAskedFor = show.some((term) => (term.kind === "things" || term.kind === "count") && term.entity === entity);
  if (!entity || isAskedFor) return undefined;
  return readingOf(entity, {
    show: entity.key.map(fieldTerm),
    where: names.filter((each) => identified(each) === entity),
  });
}

/**
 * The same question, answered separately for each of several people with the same name. Undefined if that is not
 * possible.
 */
export function forEachOf({ subject: entity }: Reading, reading: Reading): Reading | undefined {
  const { show, groupBy, top } = reading;
  const person = { kind: "things", entity } as const;
  const isFigure = show.some(isMeasure) || groupBy.length > 0;
  const apart = {
    ...reading,
    show: unique([...(isFigure ? [] : entity.key.map(fieldTerm)), ...show]),
    groupBy: isFigure ? unique([person, ...groupBy]) : groupBy,
    top: top && { ...top, within: [person, ...top.within] },
  };
  const showsWhose = !top && show.every((term) => term.kind === "things" && term.inFull && entityOf(term) !== entity);
  return showsWhose ? reading : layoutOf(apart) && apart;
}
