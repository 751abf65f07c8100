import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { sharedData } from "../support/shared-data.ts";
import { read } from "./read-file.ts";
import { connect, failure, fileOf, folderOf, sql } from "./support.ts";

const CLEAN = "name,zip,pay,hired\nZoë €,02134,1234.5,2024-01-15\nBo,10001,-7,2023-12-03\n";
const TABLE = {
  columns: ["name", "zip", "pay", "hired"],
  rows: [
    ["Zoë €", "02134", 1234.5, "2024-01-15"],
    ["Bo", "10001", -7, "2023-12-03"],
  ],
};
const RECORDS = TABLE.rows.map((row) => Object.fromEntries(row.map((value, at) => [TABLE.columns[at], value])));
const withDates = (first, second) => CLEAN.replace("2024-01-15", first).replace("2023-12-03", second);

describe("files as people save them give the rows of the clean file", () => {
  it.each(
    Object.entries({
      "clean.csv": CLEAN,
      "byte-order mark.csv": `\uFEFF${CLEAN}`,
      "UTF-16.txt": Buffer.from(`\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
      "UTF-16 big-endian, unmarked.csv": Buffer.from(CLEAN, "utf16le").swap16(),
      "Windows-1252.csv": Buffer.from(CLEAN.replace("€", "\x80"), "latin1"),
      "mixed line ends.csv": CLEAN.replace("\n", "\r\n").replace(/\n$/, "\r"),
      "semicolons.csv": "sep=;\nname;zip;pay;hired\nZoë €;02134;1.234,50;15.01.2024\nBo;10001;-7;03.12.2023\n",
      "title and total.csv": `Staff report,,,\nExported:,2024-02-01,,\n,,,\n${CLEAN}\nTotal,,1227.5,\nSource: payroll\n`,
      "empty rows.csv": CLEAN.replaceAll("\n", "\n\n,,,\n"),
      "padded header.csv": CLEAN.replace("name,zip", " NAME , Zip"),
      "trailing delimiter.csv": CLEAN.replaceAll("\n", ",\n"),
      "units.csv": CLEAN.replace("\n", "\n,,EUR,\n"),
      "money.csv": CLEAN.replace("1234.5", '"$1,234.50"').replace("-7", "($7.00)"),
      "grouped by spaces.csv": CLEAN.replace("1234.5", "1\u00A0234.5"),
      "codes as formulas.csv": CLEAN.replace("02134", '="02134"'),
      "month first.csv": withDates("1/15/24", "12/3/23"),
      "named months.csv": withDates('"January 15th, 2024"', "03-Dec-23"),
      "slashed ISO.csv": withDates("2024/1/15", "2023/12/03"),
      "zipped.csv.gz": gzipSync(CLEAN),
      "array.json": JSON.stringify(RECORDS),
      "wrapped.json": JSON.stringify({ count: 2, data: RECORDS }),
      "typed by hand.json": `// staff\n${JSON.stringify(RECORDS).replace("}]", "},]")}`,
      "numbers as text.json": JSON.stringify(RECORDS).replace("1234.5", '"1,234.5"'),
      "lines.json": RECORDS.map((record) => JSON.stringify(record)).join("\r\n\r\n"),
    }),
  )("%s", async (name, content) => {
    expect(await read(fileOf(name, content))).toMatchObject(TABLE);
  });

  it("a workbook with a cover, a title, shared strings, dates and padded codes", async () => {
    const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const person = (name, zip, pay, day) =>
      `${name}<c s="1"><v>${zip}</v></c><c><f>1+1</f><v>${pay}</v></c><c s="2"><v>${day}</v></c>`;
    const sheet = (...rows) =>
      `<worksheet><sheetData>${rows.map((row) => `<row>${row}</row>`).join("")}</sheetData></worksheet>`;
    const kind = (type) => `Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}"`;
    const parts = {
      "[Content_Types].xml": "<Types/>",
      "_rels/.rels": `<Relationships><Relationship Id="w" ${kind("officeDocument")} Target="xl/workbook.xml"/></Relationships>`,
      "xl/workbook.xml":
        '<workbook><sheets><sheet name="Cover" sheetId="1" r:id="a"/><sheet name="Staff" sheetId="2" r:id="b"/></sheets></workbook>',
      "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" ${kind("worksheet")} Target="a.xml"/><Relationship Id="b" ${kind("worksheet")} Target="/xl/b.xml"/>
        <Relationship Id="c" ${kind("sharedStrings")} Target="sharedStrings.xml"/><Relationship Id="d" ${kind("styles")} Target="styles.xml"/></Relationships>`,
      "xl/sharedStrings.xml": "<sst><si><r><t>Zoë </t></r><r><t>&#8364;</t></r></si></sst>",
      "xl/styles.xml":
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      "xl/a.xml": sheet(text("Made by payroll")),
      "xl/b.xml": sheet(
        text("Staff"),
        "",
        TABLE.columns.map(text).join(""),
        person('<c t="s"><v>0</v></c>', 2134, 1234.5, 45306),
        person(text("Bo"), 10001, -7, 45263),
      ),
    };
    const workbook = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
    expect(await read(fileOf("staff.xlsx", workbook))).toMatchObject({
      ...TABLE,
      warnings: expect.stringContaining('"Cover"'),
    });
  });
});

describe("what a file leaves open", () => {
  it("names the option that settles day and month, and follows it", async () => {
    const path = fileOf("a.csv", "id,day\n1,01/02/2024\n2,03/04/2024\n");
    expect(await read(path)).toMatchObject({
      rows: [
        [1, "01/02/2024"],
        [2, "03/04/2024"],
      ],
      warnings: expect.stringContaining("--date-order"),
    });
    expect((await read(path, { dateOrder: "dmy" })).rows[0]).toEqual([1, "2024-02-01"]);
    expect((await read(path, { dateOrder: "mdy" })).rows[0]).toEqual([1, "2024-01-02"]);
  });

  it("takes 1.234 between semicolons from the other columns, or else asks", async () => {
    expect((await read(fileOf("a.csv", "a;b\n1.234;0,5\n"))).rows).toEqual([[1234, 0.5]]);
    expect((await read(fileOf("a.csv", "a;b\n1.234;0.5\n"))).rows).toEqual([[1.234, 0.5]]);
    expect(await read(fileOf("a.csv", "a;b\n1.234;x\n"))).toMatchObject({
      rows: [["1.234", "x"]],
      warnings: expect.stringContaining("--decimal"),
    });
  });

  it("keeps a stray value far down the file, and says why the column is text", async () => {
    const { rows, warnings } = await read(fileOf("a.csv", `n,k\n${"1,x\n".repeat(3000)}about 2,x\n`));
    expect([rows.length, rows.at(-1)[0], warnings]).toEqual([
      3001,
      "about 2",
      expect.stringContaining('"n" is read as text'),
    ]);
  });

  it("says which lines it left out or filled", async () => {
    const { rows, warnings } = await read(fileOf("a.csv", "Report\n\na,b,c\n1,2,3\n4,5\nTotal,7,3\n"));
    expect(rows).toEqual([
      [1, 2, 3],
      [4, 5, null],
    ]);
    expect(warnings).toMatch(/above line 3[\s\S]*line 6 was taken for a total[\s\S]*line 5 has fewer cells/);
  });

  it("keeps the first row of a file with no header, and years as headers", async () => {
    expect((await read(fileOf("a.csv", "Ada,1.5\nBo,2.5\n"))).rows).toHaveLength(2);
    expect((await read(fileOf("a.csv", "land,2019,2020\nPeru,5,6\n"))).columns).toEqual(["land", "2019", "2020"]);
  });

  it("keeps long ids, telephone numbers and words that look like nulls", async () => {
    const row = ["12345678901234567890123", "+4712345678", "NA", "1E5"];
    expect((await read(fileOf("a.csv", `a,b,c,d\n${row}\n`))).rows).toEqual([row]);
    expect((await read(fileOf("a.json", '[{"id": 1234567890123456789}]'))).rows).toEqual([["1234567890123456789"]]);
  });

  it("reads a quote in a tab-separated file as text", async () => {
    expect((await read(fileOf("a.tsv", 'a\tb\nx\t"5 inch\ny\tz\nw\t7"\n'))).rows).toEqual([
      ["x", '"5 inch'],
      ["y", "z"],
      ["w", '7"'],
    ]);
  });

  it.each([
    ["a.csv", "a,b\n1,x\n2,y\n3,y,z\n", /line 4 has 3 cells/],
    ["a.csv", 'a,b\n1,x\n2,"open\n3,y\n', /never closed/],
    ["a.csv", "", /is empty/],
    ["a.jsonl", '{"a": 1}\n{"a": }\n', /line 2/],
    ["a.xlsx", "plain text", /not an xlsx workbook/],
    ["a.parquet", "plain text, and no more", /Parquet/],
    ["a.xls", Buffer.from("d0cf11e0a1b11ae1000000000000000000003e00", "hex"), /not a text file/],
  ])("refuses a broken %s, naming the cause", async (name, content, message) => {
    await expect(read(fileOf(name, content))).rejects.toMatchObject(failure("bad_file", message));
  });

  it("gives back any quoted text", async () => {
    const cell = fc.string({ unit: fc.constantFrom(..."ab,;\t|\"'\\\né 1") }).map((text) => `x${text}x`);
    const tables = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
    const roundTrip = fc.asyncProperty(tables, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
      const lines = [["a", "b", "c"], ...rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`))];
      expect((await read(fileOf("a.csv", lines.map((line) => line.join(delimiter)).join("\r\n")))).rows).toEqual(rows);
    });
    await fc.assert(roundTrip, { seed: 6, numRuns: 30 });
  });
});

describe("folders", () => {
  it("give a table for each file, one for each partitioned folder, and a reason for each file that fails", async () => {
    const folder = folderOf({
      "sales/year=2023/a.csv": "item,n\npen,1\n",
      "sales/year=2024/a.csv": "N,item\n2,ink\n",
      "graph.json": '{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 1}]}',
      "people.jsonl": '{"home": {"city": "Oslo"}, "tags": ["a"]}\n{"home": null, "age": 3}\n',
      "broken.json": "[{",
      "notes.txt": "Nothing here, really.\nJust words.\n",
    });
    const source = await connect(folder);
    const { tables, unreadable, warnings } = await source.describe();
    expect(tables.map(({ name }) => name).sort()).toEqual(["graph_edges", "graph_nodes", "people", "sales"]);
    expect([unreadable.map(({ table }) => table), warnings]).toEqual([
      ["broken"],
      [expect.stringContaining("notes.txt")],
    ]);
    expect((await source.query(sql("SELECT item, n, year FROM sales"))).rows).toEqual([
      ["pen", 1, 2023],
      ["ink", 2, 2024],
    ]);
    expect(await source.query(sql("SELECT * FROM people"))).toMatchObject({
      columns: ["home.city", "tags", "age"],
      rows: [
        ["Oslo", ["a"], null],
        [null, null, 3],
      ],
    });
    writeFileSync(join(folder, "people.jsonl"), '{"age": 4}\n');
    expect((await source.query(sql("SELECT age FROM people"))).rows).toEqual([[4]]);
  });

  it("say which file a row is from, where only their names tell the parts apart", async () => {
    const dated = await read(folderOf({ "sales_2023.csv": "n\n1\n", "sales_2024.csv": "n\n2\n" }));
    expect(dated.rows).toEqual([
      [1, "sales_2023.csv"],
      [2, "sales_2024.csv"],
    ]);
    expect((await read(folderOf({ "part-0.csv": "n\n1\n", "part-1.csv": "n\n2\n" }))).rows).toEqual([[1], [2]]);
  });

  it("read partitioned Parquet, with structs as fields", async () => {
    const folder = join(scratchFolder(), "events");
    mkdirSync(folder);
    const duckdb = await DuckDBInstance.create();
    await (await duckdb.connect()).run(`COPY (SELECT i AS day, {'at': {'x': i * 1.5}} AS place FROM range(2) AS r(i))
      TO '${folder}' (FORMAT parquet, PARTITION_BY day)`);
    const dated = scratchFolder();
    for (const year of [2023, 2024])
      await (await duckdb.connect()).run(`COPY (SELECT 1 AS n) TO '${dated}/n_${year}.parquet'`);
    duckdb.closeSync();
    expect((await read(dated)).rows[1]).toEqual([1, expect.stringContaining("n_2024")]);
    expect(await read(folder)).toMatchObject({
      columns: ["place.at.x", "day"],
      rows: [
        [0, 0],
        [1.5, 1],
      ],
    });
  });
});

describe("a large CSV file", () => {
  const body = `7,"${"x".repeat(1000)}", 007 ,"1,234.5"\n`.repeat(17_000);
  const summary = sql("SELECT count(*), min(code), max(pay) FROM t");

  it("is read in place, with the same types", async () => {
    const source = await connect(fileOf("a.csv", `id,note,code,pay\n${body},,,\n`));
    expect((await source.describe()).tables[0]).toMatchObject({ rows: 17_000, reading: { inPlace: true } });
    expect((await source.query(summary)).rows).toEqual([[17_000, "007", 1234.5]]);
  });

  it("is copied where it turns out not to be UTF-8", async () => {
    const source = await connect(fileOf("a.csv", Buffer.from(`id,note,code,pay\n${body}8,café,1,2\n`, "latin1")));
    expect((await source.query(sql("SELECT note FROM t WHERE id = 8"))).rows).toEqual([["café"]]);
  });
});

const spectrum = sharedData("csv/csv-spectrum");
describe.skipIf(!spectrum)("csv-spectrum", () => {
  it("gives the expected rows for each file", async () => {
    for (const file of readdirSync(join(spectrum, "csvs"))) {
      const { columns, rows } = await read(join(spectrum, "csvs", file));
      const records = rows.map((row) => Object.fromEntries(row.map((value, at) => [columns[at], String(value ?? "")])));
      const expected = readFileSync(join(spectrum, "json", file.replace(".csv", ".json")), "utf8");
      // A checkout may have turned the CSV files' CRLF into LF, inside their quotes too.
      const hasCrlf = readFileSync(join(spectrum, "csvs", file)).includes("\r");
      expect(records, file).toEqual(JSON.parse(hasCrlf ? expected : expected.replaceAll("\\r", "")));
    }
  });
});
