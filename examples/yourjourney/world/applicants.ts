import type { Dice } from "./dice.ts";
import { OCCUPATIONS, type Occupation } from "./occupations.ts";
import { REGIONS } from "./regions.ts";

const JOBS_WITH_APPLICANTS = 6;
const FEWEST_APPLICANTS = 40;
/** Applicants live in the first regions, which are the large ones. */
const HOME_REGIONS = 12;

/** What each part counts for in an applicant's fit, out of 100. */
const FIT_POINTS = { skills: 60, experience: 25, screening: 15 };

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

interface Job {
  readonly id: number;
  readonly title: string;
  readonly years_of_experience: number;
  readonly description: string;
}

/** One opening in each of the first few occupations, its invented applicants, and a row for each skill that one knows. */
export function applicantsFor(jobs: readonly Job[], dice: Dice): Record<"openings" | "applicants" | "known", Row[]> {
  const names = FIRST_NAMES.flatMap((first) => LAST_NAMES.map((last) => `${first} ${last}`));
  const unused = dice.some(names, names.length);
  const [openings, applicants, known]: [Row[], Row[], Row[]] = [[], [], []];
  for (const occupation of OCCUPATIONS.slice(0, JOBS_WITH_APPLICANTS)) {
    const job = jobs.find(({ title }) => occupation.titles.includes(title));
    if (!job) continue;
    openings.push({ id: job.id, title: job.title, description: job.description });
    for (let left = FEWEST_APPLICANTS + dice.below(20); left > 0; left--) {
      const id = applicants.length + 1;
      const skills = dice.some(occupation.skills, 2 + dice.below(3));
      applicants.push({ id, job_id: job.id, ...person(unused.pop() as string, job, occupation, skills, dice) });
      known.push(...skills.map((competency) => ({ applicant_id: id, competency })));
    }
  }
  return { openings, applicants, known };
}

function person(name: string, job: Job, occupation: Occupation, skills: readonly string[], dice: Dice): Row {
  const { cities, state } = dice.pick(REGIONS.slice(0, HOME_REGIONS));
  const years = dice.below(13);
  const fit =
    (FIT_POINTS.skills * skills.length) / occupation.skills.length +
    FIT_POINTS.experience * Math.min(1, years / job.years_of_experience) +
    (FIT_POINTS.screening * dice.below(1001)) / 1000;
  return {
    name,
    city: dice.pick(cities),
    state,
    degree: dice.pick(DEGREES),
    years_of_experience: years,
    expected_salary: occupation.baseSalaryUsd + years * 3000 + dice.below(20) * 1000,
    fit_score: Number(fit.toFixed(2)),
    screening_note: `${name} ${dice.pick(REMARKS)} ${dice.pick(skills)}.`,
  };
}
