import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOver } from "@weir/client";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scriptedModel } from "weir/testing";
import { kMeans } from "../../examples/yourjourney/employer/clusterer.ts";
import { splitCommand } from "../../examples/yourjourney/employer/read-command.ts";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { turn } from "./conversation.ts";

const folder = mkdtempSync(join(tmpdir(), "weir-apps-"));
let weir: Awaited<ReturnType<typeof open>>;

async function open(dataDir: string, models = []) {
  const given = { origin: "the test", values: { dataDir, embedding: false } };
  const settings = await loadSettings({ config: join(folder, "weir.yaml"), env: {}, given });
  return clientOver((await startNode({ settings, models })).api);
}

beforeAll(async () => {
  await copyExample("yourjourney", folder);
  weir = await open(join(folder, ".weir"));
});
afterAll(async () => {
  await weir?.close();
  rmSync(folder, { recursive: true, force: true });
});

const column = async (sql: string) => (await weir.query({ sql })).rows.map(([first]) => first);

it("still plans the running example, with the applications' agents and data registered", async () => {
  const run = await (await weir.sessions.create()).ask({ request: "nurse jobs around Boston", onMissing: "fail" });
  expect(Object.values(run.plan.steps).map(({ agent }) => agent)).toEqual(["profiler", "job-matcher", "presenter"]);
  expect(run.outputs.text).toMatch(/Nurse.*, MA/);
});

describe("Career Assistant, with no chat model", () => {
  async function searching(request: string) {
    const session = await weir.sessions.create({ application: "career-assistant" });
    expect((await turn(session)).last("say")).toContain("what job");
    const asked = await turn(session, request);
    const submit = (value) => turn(session, () => session.submit({ form: "profile", value }));
    return { session, asked, draft: asked.last("form.view")?.value, submit };
  }

  it("fills in a form from the request, and matches the profile as it was edited, with reasons", async () => {
    const { asked, draft, submit } = await searching("I am looking for a data scientist position in SF bay area.");
    expect(asked.messages.find(({ tags }) => tags[0] === "form.view").from).toBe("profiler");
    expect(draft).toMatchObject({ title: "data scientist", location: "SF bay area" });
    expect(draft.skills).toHaveLength(3);
    expect(asked.records).toEqual([]);

    const { records, last } = await submit({ ...draft, company: "Google", skills: ["sql"] });
    expect(last("say")).toContain("Mountain View");
    expect(new Set(records.map(({ company }) => company))).toEqual(new Set(["Google"]));
    expect(records[0]).toMatchObject({ title: "Data Scientist", why: expect.stringContaining("Your title") });
    expect(records.some(({ why }) => why.endsWith("uses your sql"))).toBe(true);
    await expect(submit({ ...draft, title: " " })).rejects.toMatchObject({ code: "invalid_input" });
  });

  it("changes the search and its form, and answers questions about the matches alone", async () => {
    const { session, draft, submit } = await searching("accountant jobs in Texas");
    await submit({ ...draft, company: "" });
    const moved = await turn(session, "What about Denver?");
    expect(moved.last("form.view").value).toMatchObject({ title: "accountant", location: "Denver" });
    expect(new Set(moved.records.map(({ place }) => place))).toEqual(new Set(["Denver, CO"]));

    const highest = Math.max(...moved.records.map(({ salary }) => salary));
    const answer = await turn(session, "What is the highest salary?");
    expect(answer.last("table").rows).toEqual([[highest]]);
    expect(answer.last("summary")).toContain(highest.toLocaleString("en"));
    const skills = await turn(session, "What skills are required for an auditor?");
    expect(skills.last("table").rows.flat()).toContain("tax law");
  });

  it("answers a question about the seeker from their profile, and matches skills as whole words", async () => {
    const { session, draft, submit } = await searching("accountant jobs in Texas");
    const { records } = await submit({ ...draft, skills: ["R"] });
    expect(records.filter(({ why }) => why.includes("uses"))).toEqual([]);
    const { last } = await turn(session, "Which skills do I need?");
    expect(last("form.view")).toBeUndefined();
    const needed = await column("SELECT DISTINCT required_skill FROM skills WHERE title ILIKE '%accountant%'");
    expect(
      last("table")
        .rows.map((row) => row.at(-1))
        .sort(),
    ).toEqual(needed.sort());
  });

  it("names the word that it cannot place, and goes on", async () => {
    const { session, asked } = await searching("cosy nurse jobs in Boston");
    expect(asked.last("error").message).toContain('"cosy');
    expect((await turn(session, "in Boston")).last("say")).toContain("Which job title");
    expect((await turn(session, "nurse jobs in Boston")).last("form.view").value.location).toBe("Boston");
  });
});

async function reviewing(client = weir, choice = 0) {
  const session = await client.sessions.create({ application: "agentic-employer" });
  const jobs = (await turn(session)).last("form.view").schema.properties.job.oneOf.map((one) => one.const);
  const pick = (job) => turn(session, () => session.submit({ form: "job", value: { job } }));
  return { session, jobs, job: jobs[choice], pick, picked: await pick(jobs[choice]) };
}

const knowing = (job: number, skill: string) =>
  column(`SELECT name FROM applicants JOIN knows ON id = applicant_id WHERE job_id = ${job} AND knows = '${skill}'`);

describe("Agentic Employer, with no chat model", () => {
  it("turns the form's event into a plan, whose coordinator instructs the summarizer", async () => {
    const { picked, job, pick } = await reviewing();
    const event = picked.messages[0];
    const proposed = picked.messages.find(({ tags }) => tags[0] === "plan.proposed");
    expect(event).toMatchObject({ stream: "form:job", value: { job } });
    expect(proposed).toMatchObject({ from: "agentic-employer", causes: [event.seq] });
    expect(picked.messages).toContainEqual(
      expect.objectContaining({ from: "plan.ready", value: expect.objectContaining({ agent: "summarizer" }) }),
    );
    const notes = await column(`SELECT screening_note FROM applicants WHERE job_id = ${job}`);
    expect(notes.filter((note) => picked.last("summary").includes(note))).toHaveLength(3);
    await expect(pick(-1)).rejects.toMatchObject({ code: "invalid_input" });
  });

  it("answers an open question by tags alone, about that job's applicants", async () => {
    const { session, job } = await reviewing(weir, 1);
    const { messages, last } = await turn(session, "How many applicants know Java?");
    const chain = messages.filter(({ kind, from }) => kind === "data" && !from.includes("."));
    expect(chain.map(({ from, tags }) => `${from}: ${tags[0]}`)).toEqual([
      "user: user",
      "agentic-employer: nlq",
      "nl2q: query",
      "query-executor: table",
      "query-summarizer: summary",
    ]);
    expect(messages.filter(({ run }) => run !== undefined)).toEqual([]);
    expect(last("table").rows).toEqual([[(await knowing(job, "Java")).length]]);
    const everyone = await turn(session, "How many applicants are there?");
    expect(everyone.last("table").rows[0]).toEqual(
      await column(`SELECT count(*) FROM applicants WHERE job_id = ${job}`),
    );
  });

  it.each([
    [0, "add the top five who know Python", "Python", 5, "remove anyone in Texas", "TX"],
    [2, "Put the best 9 who know triage on the shortlist.", "triage", 9, "drop everyone from California", "CA"],
  ])("builds a shortlist by asking, for job %i", async (choice, add, skill, count, remove, state) => {
    const { session, job, jobs, pick } = await reviewing(weir, choice);
    const names = ({ records }) => records.map(({ name }) => name);
    const ranked = await turn(session, "rank the top 100 applicants");
    const fits = ranked.records.map(({ fit }) => fit);
    expect(fits).toEqual(fits.toSorted((a, b) => b - a));
    const able = await knowing(job, skill);
    const best = ranked.records.filter(({ name }) => able.includes(name)).slice(0, count);
    expect((await turn(session, add)).records).toEqual(best);

    const staying = best.filter(({ place }) => !place.endsWith(state)).map(({ name }) => name);
    expect(staying.length).toBeLessThan(count);
    expect(names(await turn(session, remove))).toEqual(staying);

    // What it cannot read changes nothing, and each job has a list of its own.
    expect((await turn(session, "remove anyone who seems unfriendly")).last("error").code).toBe("cannot_answer");
    expect((await turn(session, "do not remove anyone")).last("error").code).toBe("cannot_answer");
    for (const vague of ["remove them", "remove", "add those two"])
      expect((await turn(session, vague)).last("say")).toContain("Whom");
    await pick(jobs[4]);
    expect((await turn(session, "show the shortlist")).last("say")).toContain("empty");
    await pick(job);
    expect(names(await turn(session, "show the shortlist"))).toEqual(staying);
  });

  it("keeps a summary or a clustering to the applicants that it describes", async () => {
    const { session, job } = await reviewing();
    const names = (test) => column(`SELECT name FROM applicants WHERE job_id = ${job} AND ${test}`);
    const [texans, others] = [await names("state = 'TX'"), await names("state <> 'TX'")];
    const summary = (await turn(session, "give me an overview of the candidates in Texas")).last("summary");
    expect(texans.some((name) => summary.includes(name))).toBe(true);
    expect(others.filter((name) => summary.includes(name))).toEqual([]);
    const { records } = await turn(session, "group those who know SQL into two groups");
    expect(records.reduce((sum, { applicants }) => sum + applicants, 0)).toBe((await knowing(job, "SQL")).length);
  });

  it("clusters and charts", async () => {
    const { session, job } = await reviewing();
    const [total] = await column(`SELECT count(*) FROM applicants WHERE job_id = ${job}`);
    const clustered = await turn(session, "cluster the applicants into three groups");
    expect(clustered.records).toHaveLength(3);
    expect(clustered.records.reduce((sum, { applicants }) => sum + applicants, 0)).toBe(total);

    const chart = (await turn(session, "chart the applicants by state")).last("chart");
    expect(chart).toMatchObject({ mark: "bar", encoding: { y: { title: "State" } } });
    expect(chart.data.values.reduce((sum, row) => sum + row[chart.encoding.x.field], 0)).toBe(total);
  });

  it("asks for a job first", async () => {
    const session = await weir.sessions.create({ application: "agentic-employer" });
    expect((await turn(session, "rank them")).last("say")).toContain("Pick a job");
  });
});

it("takes freer wording with a chat model, and keeps the model's query to the job's applicants", async () => {
  const model = scriptedModel({
    replies({ schema, messages }) {
      const fields = Object.keys(schema?.properties ?? {});
      const verb = /keep/.test(messages.at(-1).content) ? "add" : "ask";
      const command = { verb, count: 2, fromBottom: false, onShortlist: false, groups: null, rest: "who know SQL" };
      if (fields.includes("rest")) return { value: command };
      if (messages.at(-1).content.includes("who know SQL")) {
        return "SELECT name FROM applicants JOIN knows ON id = applicant_id WHERE knows = 'SQL'";
      }
      if (!/seasoned/.test(messages.at(-1).content) || /figures/.test(messages.at(-1).content)) return "In words.";
      return "SELECT count(*) FROM applicants WHERE years_of_experience >= 8";
    },
  });
  const { session, job, picked } = await reviewing(closedAfterTest(await open(scratchFolder(), [model])));
  expect(picked.last("summary")).toBe("In words.");
  const kept = await turn(session, "let's keep a couple of the database folks");
  expect(kept.records.map(({ skills }) => skills.includes("SQL"))).toEqual([true, true]);
  expect(kept.last("say")).toContain("I took you to mean the best 2 who know SQL.");
  // The model would have made this one two again.
  expect((await turn(session, "add the top 4 who know SQL")).records).toHaveLength(4);
  const { last } = await turn(session, "got many seasoned people?");
  expect(last("table").rows[0]).toEqual(
    await column(`SELECT count(*) FROM applicants WHERE job_id = ${job} AND years_of_experience >= 8`),
  );
});

it.each([
  ["Drop the weakest two from Ohio", "remove", { count: 2, fromBottom: true, rest: "from Ohio" }],
  ["please add those with more than 5 years to my shortlist", "add", { count: null, rest: "with more than 5 years" }],
  ["remove everyone from the shortlist", "remove", { count: null, rest: "" }],
  ["remove the best", "remove", { count: 1, rest: "" }],
  ["Who are the best?", "rank", { count: null, rest: "" }],
  ["add all but two", "add", { count: null, rest: "but two" }],
  ["don't add anyone", "ask", { rest: "don't add anyone" }],
])("splits %s, and loses no word that restricts it", (text, verb, command) => {
  expect(splitCommand(text)).toMatchObject({ verb, ...command });
});

it("finds separate groups, and no more groups than there are different points", () => {
  expect(kMeans([[0], [10], [1], [11], [30]], 3)).toEqual([0, 2, 0, 2, 1]);
  expect(new Set(kMeans([[1], [1], [1]], 5)).size).toBe(1);
  expect(kMeans([], 3)).toEqual([]);
});
