import { describe, expect, it } from "vitest";
import { conversingAbout } from "./converse.ts";

const SCRIPT = `
CREATE TABLE CUSTOMER (CUST_ID INTEGER PRIMARY KEY, FULL_NM TEXT, PHONE_NO TEXT, COUNTRY TEXT, BIRTH_DT TEXT);
CREATE TABLE EMPLOYEE (EMP_ID INTEGER PRIMARY KEY, FULL_NM TEXT, HIRE_DT TEXT, TERMINATION_DT TEXT);
CREATE TABLE BOAT (BOAT_ID INTEGER PRIMARY KEY, BOAT_NM TEXT, MODEL TEXT, DOCK TEXT, DAILY_RATE REAL);
CREATE TABLE RENTAL (RENTAL_ID INTEGER PRIMARY KEY, CUST_ID INTEGER REFERENCES CUSTOMER(CUST_ID),
  EMP_ID INTEGER REFERENCES EMPLOYEE(EMP_ID), BOAT_ID INTEGER REFERENCES BOAT(BOAT_ID), RENTAL_DT TEXT, STATUS TEXT,
  TOTAL_AMT REAL, TIP REAL, RATING INTEGER, PAID_FLG TEXT);
INSERT INTO CUSTOMER VALUES (1, 'Ilse Brandt', '555-11', 'Germany', '1960-03-08'), (2, 'Joao Pires', '555-12', 'Portugal', '2004-03-07'),
  (3, 'Kurt Adler', NULL, 'Germany', '2004-03-08'), (4, 'Lia Moss', '555-14', 'Wales', '1990-01-01');
INSERT INTO EMPLOYEE VALUES (7, 'Nils Holm', '2019-01-01', NULL), (8, 'Olga Roy', '2020-01-01', NULL),
  (9, 'Pat Quinn', '2018-01-01', '2024-01-31');
INSERT INTO BOAT VALUES (21, 'Heron', 'Ketch Ultra 30', 'north', 90), (22, 'Puffin', 'Sloop Mini 18', 'south', 40),
  (23, 'Tern', 'Ketch Ultra 30', 'north', 95);
INSERT INTO RENTAL VALUES (101, 1, 7, 21, '2024-01-06', 'completed', 180, 0, 5, 'Y'), (102, 1, 7, 21, '2024-02-03', 'completed', 90, 12, 1, 'Y'),
  (103, 2, 8, 22, '2024-02-10', 'completed', 120, 8, 4, 'N'), (104, 3, 8, 23, '2024-02-24', 'cancelled', 400, 0, NULL, 'N'),
  (105, 2, 8, 21, '2024-03-02', 'completed', 90, 9, 4, 'N'), (106, 3, 7, 22, '2024-04-20', 'reserved', 40, 0, NULL, 'N')`;

const converse = conversingAbout("marina", SCRIPT);

async function expectFirsts(messages, firsts) {
  expect((await converse(messages)).rows.map(([first]) => first)).toEqual(firsts);
}

describe("words that the catalog lacks", () => {
  it.each([
    ["how many German clients", [2]],
    ["current staff", [7, 8]],
    ["Lia's mobile", ["555-14"]],
    ["Ilse Brandt's phone no", ["555-11"]],
    ["how many Ketch boats", [2]],
    ["customers under 20", [3]],
    ["morning! quick one: how many boats have we got? cheers", [3]],
    ["how many rental records were called off", [1]],
  ])("%s", expectFirsts);

  it("says which table an everyday word was taken for", async () => {
    expect((await converse("list our clients")).provenance.notes).toEqual(['"clients" was read as customers.']);
  });
});

describe("amounts", () => {
  it.each([
    ["revenue last month", [610]],
    ["tips on rentals in February", [20]],
    ["how much is unpaid on completed rentals", [210]],
    ["top employee by tips", [8]],
    ["top employee by rating", [8]],
    ["top customer by total amount, ignoring cancelled rentals", [1]],
    ["revenue this year > which month was best?", ["2024-02"]],
    ["rental count by dock", ["north", "south"]],
    ["which dock made the most in tips", ["north"]],
    ["top customer by total amount, don't count cancelled rentals", [1]],
    ["rentals before March that still aren't paid", [103, 104]],
  ])("%s", expectFirsts);

  it("counts the rentals, and not the boats that have the dock", async () => {
    expect((await converse("rental count by dock")).rows.map(([, count]) => count)).toEqual([4, 2]);
  });
});

describe("times", () => {
  it.each([
    ["rentals between 2 and 12 February this year", [102, 103]],
    ["rentals before the end of January", [101]],
    ["how many rentals January to March", [5]],
    ["our next rental", [106]],
    ["Kurt Adler's last rental", [104]],
    ["how many rentals in January > now February", [3]],
  ])("%s", expectFirsts);
});

describe("follow-ups", () => {
  it.each([
    ["how many rentals of Heron > which dock is that in?", ["north"]],
    ["rentals in March > who were the customers?", [2]],
    ["rental 103 > who is it for?", [2]],
    ["customers with cancelled rentals > what is the total amount of those rentals?", [400]],
    ["boats in the north dock > what is the total daily rate of those boats?", [185]],
    ["boats in the north dock > which one has the highest daily rate?", [23]],
  ])("%s", expectFirsts);
});

it.each([
  ["who is on rental 103?", "ambiguous_question"],
  ["top 2 by tips this year", "ambiguous_question"],
  ["how many rentals on a Saturday", "cannot_answer"],
  ["which boats are in at the moment", "cannot_answer"],
  ["rental 103 > who supplies it?", "cannot_answer"],
  ["total amount of rentals, not counting tips", "cannot_answer"],
  ["how many completed rentals are there and how many German customers?", "cannot_answer"],
  ["country of Lia Moss > how many customers are from there?", "cannot_answer"],
])("does not guess at: %s", async (messages, code) => {
  await expect(converse(messages)).rejects.toMatchObject({ code });
});

describe("a name of many parts", () => {
  const ask = conversingAbout(
    "fleet",
    "CREATE TABLE boats_2024_q1_v2 (name TEXT, dock TEXT); INSERT INTO boats_2024_q1_v2 VALUES ('Auk', 'east'), ('Gull', 'east'), ('Skua', 'west')",
  );

  it("may be typed as it is stored", async () => {
    expect((await ask("which dock has the most boats_2024_q1_v2?")).rows).toEqual([["east", 2]]);
  });
});

describe("a table of stock", () => {
  const ask = conversingAbout(
    "chandlery",
    "CREATE TABLE ropes (id INTEGER PRIMARY KEY, name TEXT, price REAL, stock INTEGER); INSERT INTO ropes VALUES (1, 'Manila', 3, 70), (2, 'Sisal', 2, 15)",
  );

  it("says how much is left, and not what it costs", async () => {
    expect((await ask("how much Manila have we got left")).rows).toEqual([[70]]);
  });
});
