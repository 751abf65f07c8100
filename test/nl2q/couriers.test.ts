import { expect, it } from "vitest";
import { conversingAbout } from "./converse.ts";

const SCRIPT = `
CREATE TABLE couriers (id INTEGER PRIMARY KEY, name TEXT, rating REAL, insured TEXT);
CREATE TABLE runs (id INTEGER PRIMARY KEY, courier_id INTEGER REFERENCES couriers(id), run_date DATE, origin TEXT,
  destination TEXT, distance_km REAL, status TEXT);
CREATE TABLE bills (id INTEGER PRIMARY KEY, issued_on DATE, paid_on DATE, amount REAL, currency TEXT);
INSERT INTO couriers VALUES (1, 'Nia Cole', 4.9, 'yes'), (2, 'Raj Bell', 3.1, 'no'), (3, 'Tom Frey', 4.2, 'yes');
INSERT INTO runs VALUES (1, 1, '2023-04-12', 'Ghent', 'Lille', 70, 'finished'), (2, 1, '2024-02-05', 'Lille', 'Ghent', 72, 'aborted'),
  (3, 2, '2024-03-04', 'Mons', 'Lille', 80, 'finished'), (4, NULL, '2024-03-06', 'Ghent', 'Mons', 90, 'late'),
  (5, 1, '2024-03-11', 'Mons', 'Ghent', 95, 'planned'), (6, 3, '2024-04-02', 'Lille', 'Mons', 60, 'planned');
INSERT INTO bills VALUES (1, '2024-01-05', '2024-02-02', 100, 'EUR'), (2, '2024-02-07', NULL, 250, 'EUR'),
  (3, '2024-02-20', '2024-03-01', 400, 'CHF')`;

const converse = conversingAbout("post", SCRIPT);

it.each([
  ["runs to Lille", [1, 3]],
  ["runs from Ghent to Mons", [4]],
  ["runs except finished and planned", [2, 4]],
  ["runs that are neither late nor planned", [1, 2, 3]],
  ["Nia Cole's last run", [2]],
  ["next run", [5]],
  ["runs not by Nia Cole", [3, 4, 6]],
  ["longest run > which courier?", [1]],
  ["couriers rated over 4.5 > how many finished runs have they done?", [1]],
  ["lowest 2 distances", [6, 1]],
  ["runs on Monday", [5]],
  ["which runs were on Monday?", [3]],
  ["runs in April", [6]],
  ["which runs were in April?", [1]],
  ["runs older than 30 days", [1, 2]],
  ["unpaid bills", [2]],
  ["bills over 200 EUR", [2]],
  ["uninsured couriers", [2]],
  ["the best 2 couriers", [1, 3]],
  ["the 2 runs with the highest distance", [5, 4]],
])("picks the rows of: %s", async (messages, ids) => {
  expect((await converse(messages)).rows.map(([id]) => id)).toEqual(ids);
});

it.each([
  ["total amount of bills", { CHF: 400, EUR: 350 }],
  ["how many late and planned runs?", { late: 1, planned: 2 }],
  ["how many runs in 2023 vs 2024?", { 2023: 1, 2024: 5 }],
  ["run distance this year > by origin", { Ghent: 90, Lille: 132, Mons: 175 }],
])("gives a figure for each group: %s", async (messages, figures) => {
  expect(Object.fromEntries((await converse(messages)).rows)).toEqual(figures);
});

it("says that rows with no courier are in no courier's group", async () => {
  const { rows, provenance } = await converse("total distance by courier");
  expect(rows.map((row) => row.at(-1))).toEqual([237, 80, 60]);
  expect(provenance.notes).toEqual(["Runs with no courier are left out."]);
});

it.each([
  ["runs whose name starts with N", "cannot_answer"],
  ["couriers sorted by rating > top 2", "ambiguous_question"],
  ["open bills", "cannot_answer"],
  ["how many couriers and runs?", "cannot_answer"],
  ["what is the average distance and how many runs are late?", "cannot_answer"],
  ["which bill has the highest amount?", "cannot_answer"],
  ["how many bills were issued in January > and paid?", "ambiguous_question"],
])("does not guess at: %s", async (messages, code) => {
  await expect(converse(messages)).rejects.toMatchObject({ code });
});
