import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { namesAround, REGIONS } from "./world/regions.ts";
import { writeCsv } from "./write-csv.ts";

const COORDINATE = /^-?\d+(?:\.\d+)?$/;
const NEARBY_MILES = 30;
const EARTH_RADIUS_MILES = 3959;

type Row = Readonly<Record<string, string>>;

interface City {
  readonly city: string;
  readonly state: string;
  readonly stateName: string;
  readonly county: string;
  readonly latitude: number;
  readonly longitude: number;
}

/** Reads the published files as they come: one record a line, and quotes only in the CSV. */
async function readRows(path: string, needed: readonly string[]): Promise<Row[]> {
  const separator = path.endsWith(".csv") ? /,(?=(?:[^"]*"[^"]*")*[^"]*$)/ : "\t";
  const cellsOf = (line: string): string[] =>
    line.split(separator).map((cell) => cell.trim().replace(/^"\s*|\s*"$/g, ""));
  const refuse = (why: string): Error => new Error(`${path} ${why}. Give the file as its publisher ships it.`);
  const text = await readFile(path, "utf8");
  if (text.includes("\uFFFD")) throw refuse("is not UTF-8");
  const [header = [], ...records] = text
    .split(/[\r\n]+/)
    .map(cellsOf)
    .filter((cells) => cells.some(Boolean));
  const missing = needed.find((column) => !header.includes(column));
  if (missing) throw refuse(`has no column "${missing}"`);
  return records.map((cells) => {
    const row = Object.fromEntries(header.map((column, index) => [column, cells[index] ?? ""]));
    const isWhole =
      cells.length === header.length &&
      needed.every((column) => !/ITUDE$/.test(column) || COORDINATE.test(row[column] ?? ""));
    if (!isWhole) throw refuse(`has a malformed record: ${cells.join(", ")}`);
    return row;
  });
}

/** Links every title that O*NET knows to its occupation, so that two hops lead to the other titles for that work. */
async function titleEdges(onet: string): Promise<{ source: string; target: string }[]> {
  const CODE = "O*NET-SOC Code";
  const occupations = await readRows(join(onet, "occupation_data.txt"), [CODE, "Title"]);
  const nameOf = new Map(occupations.map((row) => [row[CODE], row.Title as string]));
  const edges = new Map<string, { source: string; target: string }>();
  const link = (title: string, target: string | undefined): void => {
    const source = title.replace(/\s*\(.*\)$/, "");
    if (target) edges.set(`${source}\t${target}`, { source, target });
  };
  for (const name of nameOf.values()) if (!/,| and /.test(name)) link(name.replace(/s$/, ""), name);
  for (const [file, column] of [
    ["alternate_titles.txt", "Alternate Title"],
    ["sample_of_reported_titles.txt", "Reported Job Title"],
  ] as const) {
    for (const row of await readRows(join(onet, file), [CODE, column]))
      link(row[column] as string, nameOf.get(row[CODE]));
  }
  return [...edges.values()];
}

function milesBetween(a: City, b: City): number {
  const radians = Math.PI / 180;
  const eastward = (a.longitude - b.longitude) * Math.cos(a.latitude * radians);
  return Math.hypot(eastward, a.latitude - b.latitude) * radians * EARTH_RADIUS_MILES;
}

/** Every county and state, and the surroundings of each city that the company posts jobs in. */
async function places(path: string): Promise<{ region: string; city: string; state: string }[]> {
  const rows = await readRows(path, ["CITY", "STATE_CODE", "STATE_NAME", "COUNTY", "LATITUDE", "LONGITUDE"]);
  const cities = rows.map(
    (row): City => ({
      city: row.CITY as string,
      state: row.STATE_CODE as string,
      stateName: row.STATE_NAME as string,
      county: row.COUNTY as string,
      latitude: Number(row.LATITUDE),
      longitude: Number(row.LONGITUDE),
    }),
  );
  const within = (region: string, { city, state }: City) => ({ region, city, state });
  const official = cities.flatMap((city) => [within(`${city.county} County`, city), within(city.stateName, city)]);
  const everyday = REGIONS.flatMap(({ nicknames, state, cities: names }) => {
    const posted = cities.filter((city) => city.state === state && names.includes(city.city));
    const near = (centres: readonly City[]): City[] =>
      cities.filter((city) => centres.some((centre) => milesBetween(centre, city) <= NEARBY_MILES));
    return [
      ...posted.flatMap((centre) =>
        namesAround(centre.city).flatMap((name) => near([centre]).map((city) => within(name, city))),
      ),
      ...posted.map((city) => within(`${city.city}, ${state}`, city)),
      ...nicknames.flatMap((name) => near(posted).map((city) => within(name, city))),
    ];
  });
  return [...official, ...everyday];
}

/** Replaces the generated title graph and table of places with ones made from O*NET and a list of US cities. */
export async function derive({ folder, from }: { folder: string; from: string }): Promise<void> {
  const [edges, rows] = await Promise.all([titleEdges(join(from, "onet")), places(join(from, "cities/us_cities.csv"))]);
  await writeCsv(join(folder, "data/titles.csv"), edges);
  await writeCsv(join(folder, "data/places.csv"), rows);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [from, folder] = process.argv.slice(2);
  if (from && folder) await derive({ folder, from });
  else {
    console.error("Usage: derive.ts PUBLIC_DATA_FOLDER EXAMPLE_FOLDER");
    process.exitCode = 2;
  }
}
