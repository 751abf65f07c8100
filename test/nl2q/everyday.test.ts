import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { gym } from "./gym.ts";

const stores = new Stores();
let weir: Weir;
const ask = (question, more = {}) => weir.query({ question, now: "2024-03-10T02:00:00Z", ...more });
const firsts = ({ rows }) => rows.map(([first]) => first);

/** The answer to the last of these messages, each of which is given the reading of the one before. */
async function converse(messages, more = {}) {
  const [first, ...rest] = messages.split(" > ");
  let answer = await ask(first, more);
  for (const message of rest) answer = await ask(message, { ...more, previous: answer.reading });
  return answer;
}

beforeAll(async () => {
  weir = await stores.weir();
  await weir.sources.add({
    name: "gym",
    url: gym(stores.folder),
    tables: {
      lessons: {
        synonyms: ["class"],
        columns: { fee: { unit: "GBP" }, len: { unit: "minutes", synonyms: ["length"] } },
      },
      members: { columns: { plan: { values: { annual: { synonyms: ["regulars"] } } } } },
      lockers: { columns: { n_free: { description: "Spare keys, counted nightly" } } },
    },
    metrics: [
      {
        name: "takings",
        table: "lessons",
        aggregate: "sum",
        of: "fee",
        where: "status = 'attended'",
        datedBy: "lesson_date",
      },
    ],
  });
});
afterAll(() => stores.close());

describe("a question as people type it", () => {
  it.each([
    ["phone for Lena Holt", ["555-01"]],
    ["postponed lessons", [13, 15]],
    ["how many lessons did we postpone?", [2]],
    ["fee of lesson #14", [80]],
    ["is lesson 16 attended?", [16]],
    ["coaches earning over 90k", [1]],
    ["members in Bath or Frome", [1, 2, 4]],
    ["members with no lessons", [5]],
    ["members that Uma Rao has not had lessons with", [3, 4, 5]],
    ["which member has the fewest lessons, including those with none?", [5]],
    ["members with the fewest lessons, excluding those with none", [3]],
    ["members with fewer than 2 lessons", [3, 5]],
    ["which member has the most attended lessons?", [1, 4]],
    ["top 2 members by fee", [1, 2]],
    ["top 1 town by fee", ["Bath"]],
    ["lessons last month", [12, 13, 14]],
    ["lessons between 1 and 14 February", [12, 14]],
    ["lessons in December", [11]],
    ["how many lessons in Q1 2024", [7]],
    ["who joined this month?", [3, 5]],
    ["what percentage of lessons were postponed?", [25]],
    ["who reports to Uma Rao?", [2, 3]],
    ["who is Ben Ode's manager?", [1]],
    ["how many classes are there?", [8]],
    ["how many regulars?", [3]],
    ["lessons over 1 hour", [13, 14]],
    ["lessons longer than an hour", [13, 14]],
    ["lessons with a fee of 40 to 50", [11, 18]],
    ["rank the members by number of lessons", [1, 2, 4, 3]],
    ["top earner", [1]],
    ["break down the members by plan", ["annual", "weekly"]],
    ["lockers with at least 7 spare keys", [2, 3]],
    ["lessons over £45", [11, 14]],
    ["lockers with spare keys below 10", [1, 2]],
    ["takings last month", [110]],
    ['which member names contain "Holt"?', ["Lena Holt"]],
    ["Who are the members in Frome? Give their phones", ["555-04"]],
  ])("%s", async (question, expected) => {
    expect(firsts(await ask(question))).toEqual(expected);
  });

  it.each([
    ["postpone lesson 16", ["postpone"]],
    ["lessons of retired members", ["retired"]],
    ["lessons on 03/02/2024", ["03/02/2024"]],
    ["lessons over 45 USD", expect.anything()],
    ["where is lesson 16?", ["where"]],
    ["how many members and how many lessons?", expect.anything()],
    ["top 2 members by fee and town", []],
    ["which member has the most class?", expect.anything()],
    ["what are their phones?", []],
    ["what about Wells?", []],
    ["show those of Lena Holt", []],
    ["how many lessons does that coach have?", expect.anything()],
    ["ids of members and coaches", []],
  ])("is declined: %s", async (question, unplaced) => {
    await expect(ask(question)).rejects.toMatchObject({ code: "cannot_answer", details: { unplaced } });
  });

  it("is offered only questions that can be answered", async () => {
    const { details } = await ask("lessons of retired members").catch((error) => error);
    expect(details.suggestions.length).toBeGreaterThan(0);
    for (const suggestion of details.suggestions) expect((await ask(suggestion)).rows.length).toBeGreaterThan(0);
  });

  it("counts days in the asker's zone", async () => {
    expect(firsts(await ask("lessons today"))).toEqual([16]);
    expect(firsts(await ask("lessons today", { timeZone: "America/Chicago" }))).toEqual([15]);
  });

  it("keeps a tie, and says so", async () => {
    const { rows, provenance } = await ask("lowest paid coach");
    expect(rows).toEqual([
      [2, "Ben", "Ode", 61000],
      [3, "Cat", "Wu", 61000],
    ]);
    expect(provenance.notes.join()).toContain("tie");
  });

  it("gives as many rows as a ranking asks for, and names those that tie with the last", async () => {
    const answer = await ask("top 2 coaches by salary");
    expect(firsts(answer)).toEqual([1, 3]);
    expect(answer.provenance.notes).toEqual(["Tied for the last place, and not shown: Ben Ode."]);
    expect((await converse("top 2 coaches by salary > how many lessons do they have?")).rows).toEqual([[5]]);
  });

  it("asks whether the fewest may be none, where some have none", async () => {
    const { code, details } = await ask("which member has the fewest lessons?").catch((error) => error);
    expect(code).toBe("ambiguous_question");
    const answers = await Promise.all(details.suggestions.map((suggestion) => ask(suggestion)));
    expect(answers.map(firsts)).toEqual([[5], [3]]);
  });

  it("does not add two people of one name together", async () => {
    const { rows, provenance } = await ask("how many lessons does Jo Park have?");
    expect(rows).toEqual([
      [3, "Jo Park", 1],
      [4, "Jo Park", 2],
    ]);
    expect(provenance.notes.join()).toContain("2 members named Jo Park");
  });

  it("says what its rows and columns are", async () => {
    expect(await ask("fees of Lena Holt's attended lessons last month")).toMatchObject({
      covers: "Fee of attended lessons of Lena Holt, 1 to 29 February 2024",
      columns: ["Fee (GBP)"],
      rows: [[30]],
      isFollowUp: false,
      subject: { source: "gym", table: "lessons", key: ["id"], keys: [[12]] },
      origins: [{ source: "gym", table: "lessons", column: "fee", unit: "GBP" }],
    });
  });
});

describe("a follow-up", () => {
  it.each([
    ["how many members in Bath > and Frome?", [[1]]],
    ["how many members in Bath > only weekly", [[1]]],
    ["members in Wells > how many is that?", [[2]]],
    ["status of lesson 12 > no, 13", [["postponed"]]],
    ["lessons of Omar Diaz > what's his phone?", [["555-02"]]],
    ["fees of lessons last month > the third one", [[80]]],
    [
      "takings in 2024 > by month",
      [
        ["2024-01", 40],
        ["2024-02", 110],
        ["2024-03", 25],
      ],
    ],
    ["number of lessons by status > which has the most?", [["attended", 5]]],
    ["top 2 members by fee > what about 2023?", [[1, "Lena Holt", 50]]],
    [
      "top 2 members by fee > show more",
      [
        [4, "Jo Park", 65],
        [3, "Jo Park", 25],
      ],
    ],
    ["top 2 members by fee > how many of them are annual?", [[1]]],
    ["members in Bath > how many lessons do they have?", [[5]]],
    ["what percentage of lessons were postponed? > and booked?", [[12.5]]],
    ["fees of lessons > show those that were for the member Omar Diaz", [[80], [20]]],
    ["first names of coaches > which of those is lesson 16 with?", [["Cat"]]],
    ["phone for Omar Diaz > how many lessons does that member have?", [[2]]],
    ["lesson 16 > which member had it? > just the phone", [["555-03"]]],
    ["names of members in Frome > with their phones", [["Jo Park", "555-04"]]],
    ["names of members with lessons > what about those with no lessons?", [["Ivy Kerr"]]],
    ["phones of members in Bath > show those in Frome", [["555-04", "Jo Park"]]],
    ["what is the highest salary of coaches? > which coach has it?", [[1, "Uma", "Rao", 92000]]],
    ["lessons of Omar Diaz > how many does he have?", [[2]]],
    ["how many lessons of Lena Holt > excluding postponed lessons", [[2]]],
    ["how many members in Bath > weekly only", [[1]]],
    [
      "members in Bath > how many lessons each?",
      [
        [1, "Lena Holt", 3],
        [2, "Omar Diaz", 2],
      ],
    ],
    ["towns of members > how many different ones are there?", [[3]]],
    ["which member has the most lessons? > how many?", [[1, "Lena Holt", 3]]],
    [
      "different towns of members > which of those have annual members? > which of those have weekly members?",
      [["Bath"]],
    ],
  ])("%s", async (messages, rows) => {
    expect(await converse(messages)).toMatchObject({ rows, isFollowUp: true });
  });

  it.each([
    ["list the lessons > how many for each id?", "cannot_answer"],
    ["members in Bath > show the phones of the members", "ambiguous_question"],

    ["names of members > and the number of lessons", "cannot_answer"],
  ])("is not guessed at: %s", async (messages, code) => {
    await expect(converse(messages)).rejects.toMatchObject({ code });
  });

  it('adds columns for "also", and does not take it for a further condition', async () => {
    expect((await converse("phone for Lena Holt > also her town")).rows).toEqual([["555-01", "Bath"]]);
    await expect(converse("members in Bath > also show those in Wells")).rejects.toMatchObject({
      code: "cannot_answer",
    });
  });

  it("goes on after an answer that was cut short", async () => {
    expect(firsts(await converse("list the lessons > show more", { maxRows: 3 }))).toEqual([14, 15, 16]);
  });

  it("is not what a whole question is", async () => {
    const answer = await converse("members in Bath > and how many lessons were postponed?");
    expect(answer).toMatchObject({ rows: [[2]], isFollowUp: false, covers: "Number of postponed lessons" });
  });

  it("is asked about where it could be a new question with another answer", async () => {
    const message = expect.stringMatching(/Average fee of lessons.*Average fee of postponed lessons/);
    await expect(converse("postponed lessons > what is the average fee?")).rejects.toMatchObject({
      code: "ambiguous_question",
      message,
    });
  });

  it("cannot build on a reading that names what the catalog lacks", async () => {
    const { reading } = await ask("members in Bath");
    const previous = JSON.parse(JSON.stringify(reading).replaceAll("members/town", "members/secret"));
    await expect(ask("how many is that?", { previous })).rejects.toMatchObject({ code: "cannot_answer" });
  });
});
