import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { documents, pipeline } from "weir/library";
import { scriptedModel, testSession } from "weir/testing";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

const FILES = {
  "handbook-2024": { "leave.md": "# Parental leave\n\nParental leave lasts 12 weeks." },
  "handbook-2025": {
    "leave.md": "# Parental leave\n\nParental leave lasts 16 weeks. Ask your manager first.",
    "travel.md": "# Travel\n\nHotels are refunded up to 150 euros a night.",
  },
  wiki: { "tips.md": "Parental leave lasts 52 weeks.\n\nThe bicycle shed is behind the canteen." },
  inbox: { "mail.txt": "The visitor wifi network is called Harbour." },
};
const CORPORA = {
  inbox: { tier: "untrusted", source: "inbox" },
  wiki: { tier: "internal", source: "wiki" },
  handbook: { tier: "official", versions: { 2024: "handbook-2024", 2025: "handbook-2025" }, current: "2025" },
};

async function open({ files = FILES, models = [], ...options } = {}) {
  const folder = scratchFolder();
  const write = (source, file, text) => writeFileSync(join(folder, source, file), text);
  const sources = Object.entries(files).map(([name, texts]) => {
    mkdirSync(join(folder, name));
    for (const [file, text] of Object.entries(texts)) write(name, file, text);
    return { name, url: join(folder, name), labels: { trusted: name !== "wiki" } };
  });
  const library = documents({ corpora: CORPORA, ...options });
  const test = closedAfterTest(await testSession({ agents: library.agents, sources, models }));
  async function ask(question, more = {}) {
    const run = await test.session.run({ plan: pipeline(library.answerer), input: { question, ...more } });
    return { ...run.outputs, error: run.error, trusted: run.labels?.trusted ?? true };
  }
  return { ...library, test, write, ask };
}

it("quotes the highest tier that has an answer, at the version asked for, and else says that it has none", async () => {
  const { ask } = await open();
  const question = "How long does parental leave last?";
  expect(await ask(question)).toMatchObject({
    answer: "Parental leave lasts 16 weeks.",
    citations: [{ corpus: "handbook", tier: "official", version: "2025", file: "leave.md", heading: "Parental leave" }],
    supported: true,
    trusted: true,
  });
  expect((await ask(question, { versions: { handbook: "2024" } })).answer).toContain("12 weeks");
  expect((await ask(question, { versions: { handbook: "1999" } })).error.message).toContain("2024, 2025");
  expect((await ask(question, { versions: { handbok: "2024" } })).error.message).toContain('Did you mean "handbook"');
  expect(await ask("Where is the bicycle shed?")).toMatchObject({ citations: [{ tier: "internal" }], trusted: false });

  for (const unsupported of [
    "Who won the cup?",
    "How long does parental leave last in Canada?",
    "Is leave paid?",
    "What is it?",
  ])
    expect(await ask(unsupported)).toMatchObject({
      supported: false,
      citations: [],
      answer: expect.stringMatching(/found nothing/),
    });
});

it("keeps an untrusted document in quarantine until it is released, and again once it changes", async () => {
  const { ask, test, write, quarantine, release } = await open({ corpora: { inbox: CORPORA.inbox } });
  const question = "What is the visitor wifi called?";
  const waiting = async () => (await test.call(quarantine, { corpus: "inbox" })).waiting;
  const decide = (digest, withdraw = false) => test.call(release, { corpus: "inbox", digests: [digest], withdraw });
  expect((await ask(question)).supported).toBe(false);

  const [{ digest, ...seen }] = await waiting();
  expect(seen).toEqual({ file: "mail.txt", excerpt: FILES.inbox["mail.txt"] });
  expect(await decide(digest)).toEqual({ released: 1 });
  write("inbox", "later.txt", "The visitor wifi is called Elsewhere.");
  // The source is registered as trusted, and the tier still decides.
  expect(await ask(question)).toMatchObject({
    answer: FILES.inbox["mail.txt"],
    citations: [{ digest }],
    trusted: false,
  });

  await decide(digest, true);
  expect((await ask(question)).supported).toBe(false);
  await decide(digest);
  write("inbox", "mail.txt", "The visitor wifi network is called Something Else.");
  expect((await ask(question)).supported).toBe(false);
  expect((await waiting()).map(({ file }) => file)).toEqual(["later.txt", "mail.txt"]);

  const member = await test.weir.sessions.create({ principal: { user: "max" } });
  const refused = await member.run({ plan: pipeline(release), input: { corpus: "inbox", digests: [digest] } });
  expect(refused.error.code).toBe("forbidden");
});

it("lets no document and no corpus fill the context", async () => {
  const stuffed = Array.from({ length: 80 }, (_, at) => `# Refund policy ${at}\n\nRefund policy: refund policy ${at}.`);
  const others = Array.from({ length: 5 }, (_, at) => [`other-${at}.md`, `Something about a refund, number ${at}.`]);
  const files = {
    big: { "stuffed.md": stuffed.join("\n\n"), ...Object.fromEntries(others) },
    small: { "note.md": "Among much else that is said here at length, a refund takes a week." },
  };
  const model = scriptedModel({ replies: [{ value: { answer: "", citations: [] } }] });
  const corpora = { big: { tier: "official", source: "big" }, small: { tier: "official", source: "small" } };
  expect((await (await open({ files, corpora, models: [model] })).ask("refund policy")).supported).toBe(false);
  const shown = JSON.parse(model.requests[0].messages[1].content).passages.map(({ text }) => text.split(" ")[0]);
  expect(shown.toSorted()).toEqual(["Among", "Refund", "Refund", "Something", "Something", "Something"]);
});

it("takes a model's answer only with quotes that occur, after telling it once what did not", async () => {
  const citing = (quote) => ({ value: { answer: "Up to 150 euros.", citations: [{ source: "1", quote }] } });
  const [real, invented] = [citing("refunded up to 150 euros"), citing("refunded up to 900 euros")];
  const model = scriptedModel({ replies: [invented, real, invented, invented] });
  const { ask } = await open({ corpora: { handbook: CORPORA.handbook }, models: [model] });
  expect(await ask("What may hotels cost?")).toMatchObject({
    answer: "Up to 150 euros.",
    citations: [{ file: "travel.md" }],
  });
  expect(model.requests[1].messages.at(-1).content).toContain("does not occur");
  expect(await ask("What may hotels cost?")).toMatchObject({ supported: false, error: undefined });
});

it.each([
  [{ corpora: {} }, /at least one corpus/],
  [{ corpora: { a: { tier: "best", source: "a" } } }, /needs a tier/],
  [{ corpora: { a: { tier: "official", versions: { 1: "a" }, current: "2" } } }, /no version "2"/],
  [{ corpora: CORPORA, passages: 2 }, /could fill the context/],
])("refuses a faulty definition, %#", (options, message) => expect(() => documents(options)).toThrow(message));
