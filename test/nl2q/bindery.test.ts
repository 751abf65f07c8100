import { expect, it } from "vitest";
import { conversingAbout } from "./converse.ts";

const SCRIPT = `
CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT, home_town TEXT, tier TEXT, joined_on DATE);
CREATE TABLE binders (id INTEGER PRIMARY KEY, name TEXT, rate_per_hour REAL, age INTEGER, hired_on DATE);
CREATE TABLE books (id INTEGER PRIMARY KEY, author_id INTEGER REFERENCES authors(id),
  binder_id INTEGER REFERENCES binders(id), page_count INTEGER, logged_on DATE, due_on DATE, finished_at TIMESTAMP);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, repair_date DATE, price REAL);
INSERT INTO repairs VALUES (31, '2024-01-09', 12), (32, '2024-02-09', 20), (33, '2024-02-12', 15);
CREATE TABLE bills (id INTEGER PRIMARY KEY, book_id INTEGER REFERENCES books(id), amount REAL, status TEXT,
  issued_on DATE, paid_on DATE);
INSERT INTO authors VALUES (1, 'Ana Reyes', 'Cork', 'gold', '2024-02-10'), (2, 'Bo Lind', 'Cork', 'gold', '2022-05-01'),
  (3, 'Cy Marsh', 'Derry', 'gold', '2021-01-01'), (4, 'Di Voss', 'Sligo', 'plain', '2020-01-01');
INSERT INTO binders VALUES (1, 'Edda Kroll', 40, 35, '2012-03-01'), (2, 'Finn Shaw', 25, 61, '2020-06-01'),
  (3, 'Gus Tate', 31, 28, '2019-09-01');
INSERT INTO books VALUES (11, 1, 1, 300, '2024-01-02', '2024-01-10', '2024-01-10 16:00:00'),
  (12, 2, 2, 120, '2024-01-20', '2024-01-25', '2024-02-01 09:00:00'),
  (13, 2, 2, 250, '2024-02-03', '2024-02-06', '2024-02-07 10:00:00'),
  (14, 3, 1, 40, '2024-02-15', '2024-03-01', NULL), (15, 4, 3, 90, '2024-03-02', '2024-03-20', NULL);
INSERT INTO bills VALUES (21, 11, 500, 'paid', '2023-12-28', '2024-01-07'), (22, 12, 200, 'paid', '2024-02-01', '2024-02-21'),
  (23, 13, 450, 'queried', '2024-02-08', NULL), (24, 14, 70, 'queried', '2024-01-16', NULL)`;

const converse = conversingAbout("bindery", SCRIPT);

it.each([
  ["Edda's rate", [40]],
  ["what town is Cy Marsh from?", ["Derry"]],
  ["books logged in January > how many pages is that?", [420]],
  ["how many books over 200 pages", [2]],
  ["who is binding book 13?", [2]],
  ["who is binding book 13? > when is it due?", ["2024-02-06"]],
  ["which binder has the most pages?", [2]],
  ["top 2 authors by amount billed", [2, 1]],
  ["total billed in February", [650]],
  ["total amount of queried bills > any status", [1220]],
  ["total amount of bills, any status", [1220]],
  ["top 3 authors by total amount, all bills", [2, 1, 3]],

  ["how much did Ana Reyes pay us this year?", [500]],
  ["the cheapest binder per hour", [2]],
  ["which binder charges the most per hour?", [1]],
  ["how much did we charge for repairs last month?", [35]],
  ["most expensive bill", [21]],
  ["what do the queried bills come to?", [520]],
  ["number of bills by status > what does that add up to?", [4]],
  ["how many bills in February > and the month before?", [1]],
  ["how many bills in December > the following month", [1]],
  ["queried bills > when was the oldest one issued?", ["2024-01-16"]],
  ["when did we last get a book from Bo Lind?", ["2024-02-03"]],
  ["books of gold authors last month", [13, 14]],
  ["which author joined most recently?", [1]],
  ["the oldest binder", [2]],
  ["busiest month for bills", ["2024-02"]],
  ["books finished late", [12, 13]],
  ["books finished more than 2 days late", [12]],
  ["books finished on time", [11]],
  ["books finished after the due date > how many of them were Finn Shaw's?", [2]],
  ["overdue books", [14]],
  ["bills paid within 10 days", [21]],
  ["average days from issue to payment", [15]],
  ["how long does it take to finish a book on average?", [8]],
])("reads: %s", async (messages, firsts) => {
  expect((await converse(messages)).rows.map(([first]) => first)).toEqual(firsts);
});

it("leaves unfinished rows out of the share that was late", async () => {
  expect((await converse("what percentage of books were finished late?")).rows[0][0]).toBeCloseTo(200 / 3);
});

it("shows a repeated value once, or beside the name of its row", async () => {
  expect((await converse("gold authors > what towns are they from?")).rows.toSorted()).toEqual([["Cork"], ["Derry"]]);
  expect((await converse("gold authors > their towns")).rows).toEqual([
    ["Cork", "Ana Reyes"],
    ["Cork", "Bo Lind"],
    ["Derry", "Cy Marsh"],
  ]);
});

it('counts the related rows of the last answer for "is that"', async () => {
  expect(await converse("gold authors > how many books is that?")).toMatchObject({ rows: [[4]], isFollowUp: true });
});

it.each([
  "how many of them are Edda Kroll's?",
  "how many of those bills are queried?",
  "how many queried bills do we have for them?",
  "how many books is that?",
  "and the month before?",
  "how many bills in February > and the year before?",
])("declines where nothing says what is meant: %s", async (messages) => {
  await expect(converse(messages)).rejects.toMatchObject({ code: "cannot_answer" });
});

it("asks which date is meant, and does not take the day on which the binders were hired", async () => {
  await expect(converse("who did the binding last month?")).rejects.toMatchObject({ code: "ambiguous_question" });
});

it("offers a reading that takes many guesses, and runs it once it is chosen", async () => {
  const question = "how much has Bo Lind paid?";
  const details = { choices: ["Total amount of paid bills of Bo Lind"] };
  await expect(converse(question)).rejects.toMatchObject({ code: "cannot_answer", details });
  expect((await converse(question, { choice: 0 })).rows).toEqual([[200]]);
  await expect(converse(question, { choice: 1 })).rejects.toMatchObject({ code: "cannot_answer" });
});
