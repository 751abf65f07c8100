import type { Dice } from "./dice.ts";
import { OCCUPATIONS, type Occupation } from "./occupations.ts";
import { REGIONS } from "./regions.ts";

const JOBS_WITH_APPLICANTS = 6;
const FEWEST_APPLICANTS = 40;
/** Applicants live in the first regions, which are the large ones. */
const HOME_REGIONS = 12;

const FIRST_NAMES =
  "Amara Bruno Chiara Dev Elif Farid Greta Hiro Imani Jonas Keiko Luis Mira Noor Omar Priya Rafael Sana Tomas Yara".split(
    " ",
  );
const LAST_NAMES =
  "Abara Brandt Castillo Dimas Eklund Fontaine Gupta Haddad Ito Jansen Kowal Lindgren Moreau Nakamura Okafor Petrov Quiroga Rossi Sato Varga".split(
    " ",
  );
const DEGREES = ["Associate", "Bachelor", "Bachelor", "Master", "Master", "Doctorate"];
const REMARKS = [
  "gave a clear account of past work in",
  "has led a small team, and is strongest in",
  "brought good references that praise their",
  "has taught colleagues",
  "did well in the exercise on",
];

type Row = Record<string, string | number>;

/** Invented applicants for one job in each of the first few occupations, and a row for each skill that one knows. */
export function applicantsFor(
  jobs: readonly { readonly id: number; readonly title: string }[],
  dice: Dice,
): { applicants: Row[]; known: Row[] } {
  const names = FIRST_NAMES.flatMap((first) => LAST_NAMES.map((last) => `${first} ${last}`));
  const unused = dice.some(names, names.length);
  const [applicants, known]: [Row[], Row[]] = [[], []];
  for (const occupation of OCCUPATIONS.slice(0, JOBS_WITH_APPLICANTS)) {
    const job = jobs.find(({ title }) => occupation.titles.includes(title));
    for (let left = job ? FEWEST_APPLICANTS + dice.below(20) : 0; job && left > 0; left--) {
      const id = applicants.length + 1;
      const skills = dice.some(occupation.skills, 2 + dice.below(3));
      applicants.push({ id, job_id: job.id, ...person(unused.pop() as string, occupation, skills, dice) });
      known.push(...skills.map((knows) => ({ applicant_id: id, knows })));
    }
  }
  return { applicants, known };
}

function person(name: string, occupation: Occupation, skills: readonly string[], dice: Dice): Row {
  const { cities, state } = dice.pick(REGIONS.slice(0, HOME_REGIONS));
  const years = dice.below(13);
  return {
    name,
    city: dice.pick(cities),
    state,
    degree: dice.pick(DEGREES),
    years_of_experience: years,
    expected_salary: occupation.baseSalaryUsd + years * 3000 + dice.below(20) * 1000,
    screening_note: `${name} ${dice.pick(REMARKS)} ${dice.pick(skills)}.`,
  };
}
