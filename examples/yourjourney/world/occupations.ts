export interface Occupation {
  readonly name: string;
  readonly titles: readonly string[];
  readonly skills: readonly string[];
  readonly baseSalaryUsd: number;
}

function occupation(name: string, baseSalaryUsd: number, titles: string, skills: string): Occupation {
  return { name, baseSalaryUsd, titles: titles.split(", "), skills: skills.split(", ") };
}

export const OCCUPATIONS: readonly Occupation[] = [
  occupation(
    "Data Science",
    135_000,
    "Data Scientist, Machine Learning Engineer, Applied Scientist, Data Analyst",
    "Python, SQL, statistics, machine learning, experiment design, data visualization",
  ),
  occupation(
    "Software Development",
    130_000,
    "Software Engineer, Software Developer, Web Developer, DevOps Engineer",
    "TypeScript, Java, distributed systems, testing, Kubernetes, code review",
  ),
  occupation(
    "Nursing",
    85_000,
    "Registered Nurse, Staff Nurse, Nurse Practitioner, Charge Nurse",
    "patient care, triage, medication administration, wound care, health records",
  ),
  occupation(
    "Selling",
    75_000,
    "Sales Representative, Account Executive, Sales Manager",
    "prospecting, negotiation, forecasting, presenting, contract management",
  ),
  occupation(
    "Accounting",
    80_000,
    "Accountant, Auditor, Financial Analyst",
    "financial reporting, spreadsheets, tax law, reconciliation, budgeting",
  ),
  occupation(
    "Teaching",
    62_000,
    "Elementary School Teacher, High School Teacher, Math Teacher",
    "lesson planning, classroom management, assessment, curriculum design",
  ),
  occupation("Design", 90_000, "Graphic Designer, UX Designer", "typography, prototyping, user research, illustration"),
  occupation(
    "Electrical Work",
    68_000,
    "Electrician, Maintenance Electrician",
    "wiring, blueprint reading, troubleshooting, electrical code",
  ),
  occupation(
    "Engineering",
    98_000,
    "Mechanical Engineer, Civil Engineer, Electrical Engineer",
    "CAD, simulation, materials, safety standards",
  ),
  occupation(
    "Management",
    115_000,
    "Project Manager, Product Manager, Marketing Manager",
    "planning, budgeting, hiring, market research",
  ),
  occupation("Law", 120_000, "Lawyer, Attorney, Paralegal", "legal research, drafting, litigation, compliance"),
  occupation(
    "Pharmacy",
    95_000,
    "Pharmacist, Pharmacy Technician",
    "dispensing, drug interactions, inventory, patient counseling",
  ),
  occupation("Cooking", 45_000, "Chef, Line Cook", "menu planning, food safety, knife skills, purchasing"),
  occupation(
    "Driving",
    52_000,
    "Truck Driver, Delivery Driver",
    "route planning, vehicle inspection, loading, logbooks",
  ),
];
