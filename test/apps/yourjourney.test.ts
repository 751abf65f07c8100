import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOver } from "@weir/client";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scriptedModel } from "weir/testing";
import { kMeans } from "../../examples/yourjourney/employer/clusterer.ts";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { plan } from "../chat/script.ts";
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

/** A session of an application. `say` gives the reply, with its main table as records. */
async function start(application: string, client = weir) {
  const session = await client.sessions.create({ application });
  const opened = await turn(session);
  async function say(message: string) {
    const reply = await session.chat({ message });
    const { columns = [], rows = [] } = reply.tables.at(-1) ?? {};
    const records = rows.map((row) => Object.fromEntries(columns.map((name, at) => [name.toLowerCase(), row[at]])));
    return { ...reply, rows, records, names: records.map(({ name }) => name) };
  }
  const submit = (form: string, value) => turn(session, () => session.submit({ form, value }));
  return { opened, say, submit, form: async () => (await session.status()).forms[0]?.value };
}

describe("Career Assistant, with no chat model", () => {
  it("searches, and keeps the profile and its form in step with each message", async () => {
    const { say, form } = await start("career-assistant");
    const found = await say("I am looking for a data scientist position in SF bay area.");
    expect(found.records[0]).toMatchObject({ title: "Data Scientist", why: expect.stringContaining("Your title") });
    expect(await form()).toMatchObject({ title: "data scientist", location: "SF bay area" });

    const moved = await say("how about Denver instead?");
    expect(new Set(moved.records.map(({ place }) => place))).toEqual(new Set(["Denver, CO"]));
    await say("I also know data visualization");
    expect((await form()).skills).toContain("data visualization");
    await say("I'd like to be a paralegal");
    expect(await form()).toMatchObject({ title: "paralegal", location: "Denver" });

    expect((await say("cosy nurse jobs in Boston")).text).toContain('"cosy');
    expect(await form()).toMatchObject({ title: "paralegal", location: "Denver" });
  });

  it("goes on from all the matches, and changes the profile, after one match was picked out", async () => {
    const { say, form } = await start("career-assistant");
    const { records } = await say("hello, im an accountant looking for work near Dallas");
    await say("which pays the most?");
    expect((await say("any over 10k?")).rows).toHaveLength(records.length);
    await say("tell me about the first one");
    await say("what about Boston instead");
    expect(await form()).toMatchObject({ title: "accountant", location: "Boston" });
  });

  it("answers from the form's matches, unless a question names other jobs, and matches skills as whole words", async () => {
    const { say, submit } = await start("career-assistant");
    await say("chef jobs at Walmart");
    const { records } = await submit("profile", { title: "accountant", location: "Texas", skills: ["R", "tax"] });
    expect(new Set(records.map(({ company }) => company)).size).toBeGreaterThan(1);
    expect(new Set(records.flatMap(({ why }) => why.split("uses ")[1] ?? []))).toEqual(new Set(["tax"]));
    await expect(submit("profile", { title: " ", skills: [] })).rejects.toMatchObject({ code: "invalid_input" });

    const salaries = records.map(({ salary }) => salary);
    expect((await say("tell me about the third one")).rows[0]).toContain(salaries[2]);
    expect((await say("how many are at IBM?")).rows).toEqual([
      [records.filter(({ company }) => company === "IBM").length],
    ]);
    expect((await say("How many nurse jobs are in Ohio?")).rows[0]).toEqual(
      await column("SELECT count(*) FROM hr.jobs WHERE title LIKE '%Nurse%' AND state = 'OH'"),
    );
    expect((await say("What is the lowest salary?")).rows).toEqual([[Math.min(...salaries)]]);
  });

  it("answers a question about the seeker from their profile, and changes nothing", async () => {
    const { say, form } = await start("career-assistant");
    expect((await say("Which skills do I lack?")).text).toContain("Which job title");
    await say("try Texas");
    await say("I'm interested in auditor roles");
    const before = await form();
    expect(before).toMatchObject({ title: "auditor", location: "Texas" });
    const { rows } = await say("which skills should I learn?");
    const needed = await column("SELECT required_skill FROM hr.skills WHERE title = 'Auditor' ORDER BY 1");
    expect(rows).toEqual(needed.map((skill) => [skill, before.skills.includes(skill) ? "guessed" : "no"]));
    expect(await form()).toEqual(before);
    await say(`I'm skilled at ${before.skills[0]}`);
    expect((await say("which skills do I need?")).rows).toContainEqual([before.skills[0], "yes"]);
  });

  it("takes a wish or an enquiry as a search, and a fact about the seeker as no query", async () => {
    const { say, form } = await start("career-assistant");
    expect((await say("do you have any chef positions in Denver?")).text).toContain("I guessed from your title");
    await say("hmm, I would prefer paralegal jobs");
    await say("is there something at IBM?");
    expect(await form()).toMatchObject({ title: "paralegal", location: "Denver", company: "IBM" });
    expect(await say("I have 4 years of experience")).toMatchObject({ kind: "decline", tables: [] });
    expect((await say("I am good at juggling")).text).toMatch(/^I could not place "juggling"\./);
  });
});

async function reviewing(choice: number, client = weir) {
  const app = await start("agentic-employer", client);
  const jobs = app.opened.last("form.view").schema.properties.job.oneOf.map((one) => one.const);
  const job = jobs[choice];
  /** The names of that job's applicants who pass a test, the best first. */
  const names = (test = "true") =>
    column(`SELECT name FROM applicants WHERE job_id = ${job} AND ${test} ORDER BY fit_score DESC, id`);
  return { ...app, jobs, job, names, picked: await app.submit("job", { job }) };
}

const knows = (skill: string) => `id IN (SELECT applicant_id FROM competencies WHERE competency = '${skill}')`;

describe("Agentic Employer, with no chat model", () => {
  it("turns the form's event into a plan, and keeps every table to that job's applicants", async () => {
    const { picked, names, say, submit } = await reviewing(1);
    const proposed = picked.messages.find(({ tags }) => tags[0] === "plan.proposed");
    expect(proposed).toMatchObject({ from: "job-picker", causes: [picked.messages[0].seq] });
    expect(picked.records.map(({ name }) => name)).toEqual(await names());
    await expect(submit("job", { job: -1 })).rejects.toMatchObject({ code: "invalid_input" });

    const both = await say("how many know Java and Kubernetes?");
    expect(both.rows).toEqual([[(await names(`${knows("Java")} AND ${knows("Kubernetes")}`)).length]]);
    expect(both.text).toContain("only the Software Engineer opening");
    await say("how many applicants are there?");
    const { rows, chart } = await say("plot the candidates by state");
    expect(rows.reduce((sum, [, count]) => sum + count, 0)).toBe((await names()).length);
    expect(chart).toMatchObject({ mark: "bar" });
    expect((await say("How many competencies are Python?")).rows).toEqual([[0]]);
  });

  it("builds a shortlist for each job, and changes nothing on words that it cannot place", async () => {
    const { say, names, jobs, job, submit } = await reviewing(2);
    const best = (await names(knows("triage"))).slice(0, 9);
    expect((await say("Put the best 9 who know triage on the shortlist.")).names).toEqual(best);
    const californians = await names("state = 'CA'");
    const staying = best.filter((name) => !californians.includes(name));
    expect(staying.length).toBeLessThan(best.length);
    expect((await say("drop everyone from California")).names).toEqual(staying);
    expect((await say("take the weakest two off the shortlist")).names).toEqual(staying.slice(0, -2));
    expect((await say("remove the first one")).names).toEqual(staying.slice(1, -2));

    for (const unclear of ["remove anyone who seems unfriendly", "do not remove anyone", "remove", "did I add anyone?"])
      expect((await say(unclear)).text).not.toMatch(/Removed|Added/);
    await submit("job", { job: jobs[4] });
    expect((await say("show the shortlist")).rows).toEqual([]);
    await submit("job", { job });
    expect((await say("who is on the shortlist?")).names.sort()).toEqual(staying.slice(1, -2).sort());
  });

  it("keeps a summary, a ranking and a clustering to the applicants that a message describes", async () => {
    const { say, names } = await reviewing(0);
    const [inside, outside] = [await names("state = 'GA'"), await names("state <> 'GA'")];
    const { text } = await say("give me an overview of the candidates in Georgia");
    expect(text).toContain(`${inside.length} applicants`);
    expect(outside.filter((name) => text.includes(name))).toEqual([]);
    expect((await say("rank them")).names).toEqual(inside);
    const { records } = await say("group the applicants who know SQL into two groups");
    expect(records).toHaveLength(2);
    expect(records.reduce((sum, { applicants }) => sum + applicants, 0)).toBe((await names(knows("SQL"))).length);

    await say("switch to the teacher job");
    expect((await say("how many applicants are there?")).text).toContain("Math Teacher");
  });

  it("asks for a job before it shortlists, and says when an answer spans all jobs", async () => {
    const { say } = await start("agentic-employer");
    expect((await say("how many candidates have a PhD?")).text).toContain("covers all openings");
    expect(await say("put the best two on the shortlist")).toMatchObject({ kind: "question", tables: [] });
    const { text, names } = await say("the teacher one");
    expect(text).toContain("now on the Math Teacher opening");
    expect(names).toEqual(
      await column(`SELECT a.name FROM applicants a JOIN openings o ON o.id = a.job_id
        WHERE o.title = 'Math Teacher' ORDER BY fit_score DESC LIMIT 2`),
    );
  });

  it("switches to a job that a message names, or asks", async () => {
    const { say, names } = await reviewing(3);
    for (const unclear of ["rank the candidates for the civil engineer job", "compare the nurse and auditor roles"])
      expect(await say(unclear)).toMatchObject({ kind: "question", tables: [] });
    expect((await say("over to the nurse position. Which candidate is best?")).text).toContain("only the Registered");
    expect((await say("how many of them know triage?")).text).toContain("Following on");
    expect((await say("rank the sales rep candidates")).names).toEqual(await names());
    expect((await say("list the best four")).names).toEqual((await names()).slice(0, 4));
    const [first] = (await say("shortlist the first one")).names;
    expect((await say(`Is ${first} on my shortlist?`)).names).toEqual([first]);
    const [outsider] = (await names()).slice(-1);
    expect((await say(`who is ${outsider}?`)).text).not.toMatch(/shortlist|none found/);
  });
});

it("keeps a chat model's queries to the job's applicants, and tells it of the shortlist", async () => {
  const steps = [
    { id: "r1", sql: "SELECT id FROM hiring.applicants WHERE years_of_experience >= 11" },
    { id: "r2", agent: "shortlist-applicants", inputs: { applicant_ids: { $from: "r1.id" } } },
  ];
  const model = scriptedModel({
    replies: ({ messages }) => (messages.at(-1).content.endsWith("keep the old hands") ? plan(...steps) : "In words."),
  });
  const { say, names, job, picked } = await reviewing(0, closedAfterTest(await open(scratchFolder(), [model])));
  expect(picked.last("summary")).toContain("In words.");
  const reply = await say("keep the old hands");
  expect(reply.names).toEqual(await names("years_of_experience >= 11"));
  const ids = await column(
    `SELECT id FROM applicants WHERE job_id = ${job} AND years_of_experience >= 11 ORDER BY fit_score DESC`,
  );
  expect(reply.tables[0].rows.flat().sort()).toEqual(ids.toSorted());
  await say("thanks");
  expect(model.requests.at(-1).messages.at(-1).content).toContain(JSON.stringify(ids));
});

it("finds separate groups, and no more groups than there are different points", () => {
  expect(kMeans([[0], [10], [1], [11], [30]], 3)).toEqual([0, 2, 0, 2, 1]);
  expect(new Set(kMeans([[1], [1], [1]], 5)).size).toBe(1);
  expect(kMeans([], 3)).toEqual([]);
});
