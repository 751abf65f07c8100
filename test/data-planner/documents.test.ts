import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSqliteStore, storedVectors } from "@weir/store";
import { describe, expect, it } from "vitest";
import { createWeir } from "weir";
import { PassageVectors } from "../../services/data-planner/src/documents/passage-vectors.ts";
import { folderOf } from "../sources/support.ts";
import { realEmbedder } from "../support/embedder.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

const FILES = {
  "bikes.md": "# Bicycles\n\nThe shed behind the canteen has forty racks.",
  "leave.md": "# Leave\n\nNew parents get sixteen weeks off.\n\n# Illness\n\nCall your manager before nine.",
  "pay.md": "# Salaries\n\nWages are transferred on the last working day.",
};

async function open(files, { embedding = false, reranker = undefined, ...source } = {}) {
  const url = folderOf(files);
  const weir = closedAfterTest(await createWeir({ dataDir: scratchFolder(), config: false, embedding, reranker }));
  const added = await weir.sources.add({ name: "docs", url, ...source });
  async function find(retrieve, { sql = "SELECT file, text FROM docs", count = 1, principal = undefined } = {}) {
    return (await weir.query({ steps: [{ sql }, { retrieve, count }] }, { principal })).rows;
  }
  return { weir, url, added, find, fileFor: async (...given) => (await find(...given))[0]?.[0] };
}

describe.skipIf(!(await realEmbedder()))("with an embedding model", () => {
  it("finds a passage by its meaning, and embeds each passage once", async () => {
    const { weir, url, find, fileFor } = await open(FILES, { embedding: true });
    expect(await find("When do I get my money?")).toEqual([
      ["pay.md", "Wages are transferred on the last working day.", expect.any(Number), "docs.docs file pay.md"],
    ]);
    expect((await weir.sources.sync({})).embedded).toBe(0);
    writeFileSync(join(url, "leave.md"), FILES["leave.md"].replace("Call your manager", "Phone the nurse"));
    const index = await weir.sources.sync({});
    // The catalog embeds the values that it shows of the table, too.
    expect([index.sources[0].warnings, index.embedded >= 1 && index.embedded <= 3]).toEqual([[], true]);
    expect(await fileFor("I have a fever")).toBe("leave.md");
    expect(await fileFor("I have a fever", { sql: "SELECT file, text FROM docs WHERE file LIKE 'b%'" })).toBe(
      "bikes.md",
    );
  });
});

describe.each([0, 520])("in a folder with %i more files", (more) => {
  const others = Object.fromEntries(Array.from({ length: more }, (_, at) => [`${at}.txt`, `Memo number ${at}`]));

  it("stops citing a file that has changed or gone, with no sync", async () => {
    const { url, find, fileFor } = await open({ ...FILES, ...others });
    expect([await fileFor("racks"), await fileFor("wages")]).toEqual(["bikes.md", "pay.md"]);
    rmSync(join(url, "bikes.md"));
    expect(await find("racks")).toEqual([]);
    writeFileSync(join(url, "pay.md"), "Wages are paid weekly.");
    expect((await find("wages"))[0][1]).toBe("Wages are paid weekly.");
  });
});

it("ranks only what the asker may read, however many better passages are hidden", async () => {
  const hidden = Array.from({ length: 600 }, (_, at) => `# Bonus ${at}\n\nBonus bonus.`).join("\n\n");
  const { find } = await open(
    { "board.md": hidden, "staff.md": "A small bonus is paid in spring, after the accounts close." },
    { access: [{ rows: { file: "attributes.files" } }] },
  );
  const filesFor = async (files) => {
    const principal = { user: "ann", roles: [], groups: [], attributes: { files } };
    return (await find("bonus", { count: 2, principal, sql: "SELECT upper(file), text FROM docs" })).map(
      ([file]) => file,
    );
  };
  expect(await filesFor(["board.md"])).toEqual(["BOARD.MD", "BOARD.MD"]);
  expect(await filesFor(["staff.md"])).toEqual(["STAFF.MD"]);
  expect(await filesFor([])).toEqual([]);
});

it("lets a reranker reorder the best passages, and refuses a model that is none", async () => {
  const files = { "a.txt": "Service was bad, service was slow.", "b.txt": "The service at the hotel today was good." };
  const fixtures = join(import.meta.dirname, "../adapters/fixtures");
  expect(await (await open(files)).fileFor("service")).toBe("a.txt");
  expect(await (await open(files, { reranker: join(fixtures, "reranker") })).fileFor("service")).toBe("b.txt");
  await expect((await open(files, { reranker: join(fixtures, "sentiment") })).find("service")).rejects.toThrow(
    "no reranker",
  );
});

it("goes on from where embedding stopped, and deletes the vectors of passages that are gone", async () => {
  const store = closedAfterTest(await openSqliteStore({ path: ":memory:" }));
  let allowance = 100;
  const model = {
    id: "counted",
    dimensions: 2,
    async embed(texts) {
      allowance -= texts.length;
      if (allowance < 0) throw new Error("killed");
      return texts.map(() => Float32Array.of(1, 0));
    },
  };
  const reopen = () =>
    PassageVectors.open({ store, vectors: storedVectors(store) }, model, { tenant: "t", source: "s" });
  const passages = Array.from({ length: 150 }, (_, at) => ({
    file: `${at % 7}.md`,
    heading: null,
    text: `Text ${at}`,
  }));
  const options = { signal: new AbortController().signal };

  const first = await reopen();
  await first.reconcile(passages);
  await expect(first.embedMissing(passages, options)).rejects.toThrow("killed");
  allowance = 150;
  expect(await (await reopen()).embedMissing(passages, options)).toBe(150 - 64);
  await (await reopen()).reconcile(passages.slice(0, 3));
  expect(await (await reopen()).nearest(Float32Array.of(1, 0), 1000)).toHaveLength(3);
});

describe("Office files and PDFs", () => {
  const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name));

  it("give passages with their headings, table rows and slide numbers", async () => {
    const { weir } = await open({ "a.docx": fixture("handbook.docx"), "b.pptx": fixture("review.pptx") });
    expect((await weir.query({ sql: "SELECT page, heading, text FROM docs ORDER BY file, position" })).rows).toEqual([
      [null, null, "Handbook"],
      [null, "Leave", "Parental leave lasts 26 weeks."],
      [null, "Leave > Rates", "Country: Norway; Per day: 80 EUR\n\nCountry: Spain; Per day: 55 EUR; Note: meals only"],
      [1, "Quarterly review", "Sales & support"],
      [2, "Next steps", "Hire two engineers\n\nOpen <Oslo> office"],
      [3, "Prices", "Plan: Basic; Fee: 12 EUR\n\nPrices rise in May."],
    ]);
  });

  it("that cannot be read are named, and stop no other", async () => {
    const scan =
      "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n";
    const { added, fileFor } = await open({
      ...FILES,
      "cut.docx": fixture("handbook.docx").subarray(0, 900),
      "noise.pdf": "no PDF at all",
      "old.doc": "binary",
      "scan.pdf": `${scan}3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>endobj\ntrailer<</Root 1 0 R>>`,
    });
    expect(added.sources[0].warnings).toEqual([
      expect.stringContaining("cut.docx is not a .docx file"),
      expect.stringContaining("noise.pdf cannot be read"),
      expect.stringContaining("old.doc was left out"),
      expect.stringContaining("scan.pdf seems to be a scan"),
    ]);
    expect(await fileFor("canteen")).toBe("bikes.md");
  });
});
