import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { applicantsFor } from "./world/applicants.ts";
import { Dice } from "./world/dice.ts";
import { OCCUPATIONS, type Occupation } from "./world/occupations.ts";
import { namesAround, REGIONS, type Region } from "./world/regions.ts";
import { writeCsv } from "./write-csv.ts";

const SEEKERS = 300;
/** The client whose jobs have applicants. */
const EMPLOYER = "Larkspur Labs";
const LARGE_COMPANY_EMPLOYEES = 10_000;

/** The postings are invented, and so are the smaller companies and every head count. */
const COMPANIES = [
  { name: "Google", employees: 180_000 },
  { name: "Microsoft", employees: 220_000 },
  { name: "IBM", employees: 280_000 },
  { name: "Walmart", employees: 2_100_000 },
  { name: "Larkspur Labs", employees: 45 },
  { name: "Tidewell Partners", employees: 120 },
  { name: "Juniper & Finch", employees: 18 },
  { name: "Copperleaf Studio", employees: 300 },
] as const;
type Company = (typeof COMPANIES)[number];

interface Opening {
  readonly occupation: Occupation;
  readonly title: string;
  readonly company: Company;
  readonly city: string;
  readonly state: string;
}

/** Every title is open in a region's first city, in half of the others, and at the first company's campus. */
function openingsIn({ cities, state }: Region, dice: Dice): Opening[] {
  const campus = cities.includes("Mountain View") ? [{ company: COMPANIES[0], city: "Mountain View" }] : [];
  return OCCUPATIONS.flatMap((occupation) =>
    occupation.titles.flatMap((title) => {
      const hiring = [...cities.slice(0, 1), ...dice.some(cities.slice(1), Math.floor(cities.length / 2))];
      const drawn = hiring.map((city) => ({ company: dice.pick(COMPANIES), city }));
      return [...campus, ...drawn].map((employer) => ({ occupation, title, state, ...employer }));
    }),
  );
}

function posting({ occupation, title, company, city, state }: Opening, id: number, dice: Dice) {
  const years = 1 + dice.below(4) + (company.employees >= LARGE_COMPANY_EMPLOYEES ? 3 : 0);
  const field = occupation.name === "Selling" ? "sales" : occupation.name.toLowerCase();
  return {
    id,
    title,
    company: company.name,
    company_employees: company.employees,
    city,
    state,
    salary: occupation.baseSalaryUsd + years * 4000 + dice.below(20) * 1000,
    years_of_experience: years,
    description: `Needs ${years}+ years of ${field} experience. The work calls for ${dice.some(occupation.skills, 3).join(", ")}.`,
  };
}

function profile(id: number, dice: Dice) {
  const occupation = dice.pick(OCCUPATIONS);
  return {
    seeker_id: id,
    current_title: dice.pick(occupation.titles),
    strengths: dice.some(occupation.skills, 3),
    preferences: { remote: dice.below(3) === 0, minimum_pay: occupation.baseSalaryUsd + dice.below(20) * 1000 },
  };
}

/** Writes the company's data under `folder/data`. The same seed gives the same files. */
export async function generate({ folder, seed = 2024 }: { folder: string; seed?: number }): Promise<void> {
  const dice = new Dice(seed);
  const path = (name: string): string => join(folder, "data", name);
  const jobs = REGIONS.flatMap((region) => openingsIn(region, dice)).map((job, index) => posting(job, index + 1, dice));
  const skills = OCCUPATIONS.flatMap(({ titles, skills }) =>
    titles.flatMap((title) => skills.map((skill) => ({ title, required_skill: skill }))),
  );
  const edges = OCCUPATIONS.flatMap(({ name, titles }) => titles.map((title) => ({ source: title, target: name })));
  const places = REGIONS.flatMap(({ nicknames, cities, state }) => [
    ...[...nicknames, ...cities.flatMap(namesAround)].flatMap((region) =>
      cities.map((city) => ({ region, city, state })),
    ),
    ...cities.map((city) => ({ region: `${city}, ${state}`, city, state })),
  ]);
  const profiles = Array.from({ length: SEEKERS }, (_, index) => JSON.stringify(profile(index + 1, dice)));
  const { openings, applicants, known } = applicantsFor(
    jobs.filter(({ company }) => company === EMPLOYER),
    dice,
  );

  await writeCsv(path("hiring/openings.csv"), openings);
  await writeCsv(path("hiring/applicants.csv"), applicants);
  await writeCsv(path("hiring/competencies.csv"), known);
  await writeCsv(path("hr/jobs.csv"), jobs);
  await writeCsv(path("hr/skills.csv"), skills);
  await writeCsv(path("titles.csv"), edges);
  await writeCsv(path("places.csv"), places);
  await writeFile(path("profiles.jsonl"), `${profiles.join("\n")}\n`);
}
