import fc from "fast-check";
import { writeXlsx } from "hucre/xlsx";
import { describe, expect, it } from "vitest";
import { SummaryFinder } from "../../packages/connectors/src/files/summary-rows.ts";
import { read } from "./read-file.ts";
import { connect, fileOf, sql } from "./support.ts";

const csv = (text, options?) => read(fileOf("a.csv", `${text.replaceAll(" / ", "\n")}\n`), options);
const column = async (text, at = 1) => (await csv(text)).rows.map((row) => row[at]);

/** A cell is a value, or `{ value, formula, format }`. */
async function workbook(...sheets) {
  const written = sheets.map(({ rows, ...sheet }, at) => {
    const isRich = (cell) => cell !== null && typeof cell === "object";
    const cells = rows.flatMap((row, y) =>
      row.flatMap((cell, x) => (isRich(cell) ? [[`${y},${x}`, { ...cell, style: { numFmt: cell.format } }]] : [])),
    );
    const values = rows.map((row) => row.map((cell) => (isRich(cell) ? (cell.value ?? null) : cell)));
    return { name: `Sheet ${at + 1}`, ...sheet, rows: values, cells: new Map(cells) };
  });
  return read(fileOf("a.xlsx", await writeXlsx({ sheets: written })));
}
const merge = (startRow, startCol, endRow, endCol) => ({ startRow, startCol, endRow, endCol });

describe("rows that sum up others", () => {
  const SHOPS = "shop,sold / Bergen,41 / Oslo,230 / Bodø,17";
  it.each([
    ["a total in a known word", `${SHOPS} / Yhteensä,288`, 3],
    ["a total in any words", `${SHOPS} / Iomlán,288`, 3],
    ["a total of two rows in any words", "area,sold / Pwani,318.25 / Mara,64.10 / Jumla,382.35", 2],
    ["a total with no label", `${SHOPS} / ,288`, 3],
    ["a total, then an average and a count in any words", `${SHOPS} / Iomlán,288 / Meán,96 / Líon,3`, 3],
    ["an average alone", `${SHOPS} / 平均,96.0`, 3],
    ["a total on top", "shop,sold / All shops total,288 / Bergen,41 / Oslo,230 / Bodø,17", 3],
    ["a total of rounded values", "shop,sold / A,100.33 / B,100.33 / C,100.33 / Total,301.00", 3],
    ["a total in decimal commas", "Ort;Umsatz / Ulm;1.200,50 € / Kiel;99,50 € / Summe;1.300,00 €", 2],
    ["a total of durations", "who,worked / Al,30:45 / Bea,8:30 / Total,39:15", 2],
    ["a label among dates", "day,n / 2024-05-01,-4 / 2024-05-02,9 / Saldo,5", 2],
    ["the foot of an invoice", "item,n,net / Desk,1,200 / Lamp,2,50 / Subtotal,,250 / VAT,,50 / Due,,300", 2],
    [
      "subtotals of two levels",
      "land,town,shop,n / NO,Oslo,a,4 / NO,Oslo,b,7 / ,Oslo Total,,11 / NO,Bodø,c,2 / ,Bodø Total,,2 / NO Total,,,13 / " +
        "SE,Lund,d,5 / ,Lund Total,,5 / SE Total,,,5 / Grand Total,,,18",
      4,
    ],
    ["subtotals in any words", "area,item,n / Ost,a,10 / Ost,b,20 / Ost fo-iomlán,,30 / Sør,c,5 / Sør fo-iomlán,,5", 3],
  ])("leaves out %s", async (_, text, kept) => {
    const { rows, warnings } = await csv(text);
    expect([rows.length, warnings]).toEqual([kept, expect.stringContaining("taken for a total")]);
  });

  it.each([
    ["a company called Total", "firm,staff / Equinor,22 / Repsol,25 / Total,101"],
    ["that company first, with one figure that adds up", "firm,a,b / Total,90,10 / Eni,60,8 / BP,30,7"],
    ["that company among others", "firm,staff / Equinor,22 / Total,22 / Repsol,25"],
    ["a value that happens to be the sum", "item,n / pen,10 / ink,20 / pad,30"],
    ["ids that count up", "id,note,n / 1,a,70 / 2,b,15 / 3,,40"],
    ["an order of several like items", "id,n,paid / 7,1,9.99 / 8,2,19.98 / 9,1,9.99 / 10,4,39.96"],
    ["a person called Max with the most", "name,score / Ida,4 / Per,9 / Max,9"],
  ])("keeps %s", async (_, text) => {
    expect((await csv(text)).rows).toHaveLength(text.split(" / ").length - 1);
  });

  it("leaves out a count below a table of text", async () => {
    expect(await column("river,sea / Elbe,North / Po,Adriatic / Total: 2 rivers,")).toEqual(["North", "Adriatic"]);
  });

  it("keeps a row that only looks like a total, and says so", async () => {
    const { rows, warnings } = await csv("firm,land,n / Eni,IT,3 / BP,UK,9 / Total,,70");
    expect([rows.length, warnings]).toEqual([3, expect.stringMatching(/line 4 looks like a total.*kept/)]);
  });

  it("takes no row of random data for one", () => {
    const row = fc.tuple(fc.constantFrom("ash", "elm", "oak"), fc.integer({ min: -3, max: 40 }), fc.nat(9));
    for (const rows of fc.sample(fc.array(row, { minLength: 2, maxLength: 30 }), { seed: 3, numRuns: 500 })) {
      const finder = new SummaryFinder();
      const grid = rows.map((cells) => cells.map(String));
      expect(grid.filter((cells, at) => finder.judge(cells, grid.slice(at + 1)) === "summary")).toEqual([]);
    }
  });

  it("finds the total of a file that is large enough to be scanned in place", async () => {
    const body = Array.from({ length: 4400 }, (_, at) => `${"x".repeat(4000)},${at % 7}\n`).join("");
    const source = await connect(fileOf("a.csv", `note,n\n${body}Iomlán,13194\n`));
    expect((await source.query(sql("SELECT count(*), sum(n) FROM t"))).rows).toEqual([[4400, 13_194]]);
  });
});

describe("headers", () => {
  it.each([
    ["IBAN,NO93 8601 / Holder,Ida Berg /  / booked,sum / 2024-05-01,4 / 2024-05-02,9", ["booked", "sum"]],
    ["Meter,4711 / Site,North / read,kwh / 2024-05-01,4 / 2024-05-02,9", ["read", "kwh"]],
    ["Bank,Nordic,Branch,Oslo /  / a,b,c,d,e / x,1,2,3,4 / y,5,6,7,8", ["a", "b", "c", "d", "e"]],
    [",2023,,2024, / area,H1,H2,H1,H2 / N,1,2,3,4 / S,5,6,7,8", ["area", "2023 h1", "2023 h2", "2024 h1", "2024 h2"]],
    ["id,Home,Home / ,town,street / 1,Ulm,Ring / 2,Kiel,Kai", ["id", "home town", "home street"]],
    ["Shop,Net,Gross / name,sales,sales / a,1,2 / b,3,5", ["shop name", "net sales", "gross sales"]],
    ["Sales by shop,, / shop,net,gross / a,1,2 / b,3,5", ["shop", "net", "gross"]],
    ["name,score / Al,absent / Bea,7", ["name", "score"]],
    ["name,,town / Al,x,Ulm / Bea,y,Kiel", ["name", "column_2", "town"]],
  ])("of %s", async (text, columns) => {
    expect(await csv(text)).toMatchObject({ columns, rows: { length: 2 } });
  });
});

describe("values", () => {
  it("puts two-digit years in the century that fits the column", async () => {
    expect(await column("who,date of birth / Al,14/07/38 / Bea,20/11/04")).toEqual(["1938-07-14", "2004-11-20"]);
    expect(await column("bond,matures / a,14/07/58 / b,20/11/2090")).toEqual(["2058-07-14", "2090-11-20"]);
    expect((await csv("a,signed / x,14-Jul-66")).warnings).toMatch(/two digits, which are read as 19\d\d to 20\d\d/);
  });

  it("keeps codes apart, and prices as numbers", async () => {
    expect(await column("title,part / a,4.1 / b,4.9 / c,4.10")).toEqual(["4.1", "4.9", "4.10"]);
    expect(await column("app,osVersion / a,10.20 / b,11.4")).toEqual(["10.20", "11.4"]);
    expect(await column("item,each / a,2.5 / b,2.50 / c,3.10")).toEqual([2.5, 2.5, 3.1]);
  });

  it("reads 3.500 as thousands beside a column with decimal commas", async () => {
    expect(await column('kg,n / "0,25",3.500 / "1,5",12')).toEqual([3500, 12]);
  });

  it("keeps each amount's currency where they differ", async () => {
    expect(await csv("item,fee / a,£4.50 / b,-12 EUR / c,CHF 7")).toMatchObject({
      columns: ["item", "fee", "fee_currency"],
      rows: [
        ["a", 4.5, "£"],
        ["b", -12, "EUR"],
        ["c", 7, "CHF"],
      ],
    });
    expect(await column("item,share / a,12% / b,0.4")).toEqual(["12%", "0.4"]);
  });

  it("reads durations as numbers, and times of day as text", async () => {
    expect(await column("who,worked / Al,41:15 / Bea,7:30:00")).toEqual([41.25, 7.5]);
    expect(await column("who,starts / Al,09:15 / Bea,17:30")).toEqual(["09:15", "17:30"]);
  });

  it("keeps every digit of long integers and decimals, and compares them as numbers", async () => {
    const text = "id,owed\n9,0.000000000000000001\n18446744073709551617,1234567890123456.78\n";
    const source = await connect(fileOf("a.csv", text));
    expect((await source.query(sql("SELECT max(id), sum(owed)::VARCHAR FROM t"))).rows).toEqual([
      ["18446744073709551617", "1234567890123456.780000000000000001"],
    ]);
  });

  /** A table of one row, in a code page. */
  const legacy = (hex: string) => fileOf("a.csv", Buffer.concat([Buffer.from("town;name\n"), Buffer.from(hex, "hex")]));

  it.each([
    ["windows-1250", "506c7a65f23b4a69f8ed2044766ff8e16b", ["Plzeň", "Jiří Dvořák"]],
    ["windows-1251", "cae0e7e0edfc3bceebfce3e0", ["Казань", "Ольга"]],
    ["windows-1253", "c1e8deede13bc3e9fef1e3eff220d0e1f0e1e4fcf0eff5ebeff2", ["Αθήνα", "Γιώργος Παπαδόπουλος"]],
    [
      "shift_jis",
      "938c8b9e937382cc966b82c982a082e98fac82b382c892ac82c582b73b8e52936382b382f182cd968893fa82b182cc935882c5967b82f0948382a282dc82b7",
      ["東京都の北にある小さな町です", "山田さんは毎日この店で本を買います"],
    ],
  ])("reads %s, and names it", async (encoding, hex, row) => {
    expect(await read(legacy(hex))).toMatchObject({ rows: [row], warnings: expect.stringContaining(encoding) });
  });

  it.each(["Ana Peña", "Noël Hélène", "Café Noir", "Tea at £ rates", "à la carte", "São Paulo", "Città", "£12.50"])(
    "reads %s in a Western file",
    async (name) => {
      const text = `item;customer\nDesk lamp;John Smith\nOffice chair;${name}\nGarden hose;Mary Jones\nCoffee beans;${name}\n`;
      const { rows, warnings } = await read(fileOf("a.csv", Buffer.from(text, "latin1")));
      expect([rows[1], warnings]).toEqual([["Office chair", name], expect.stringContaining("windows-1252")]);
    },
  );

  it.each([
    ["windows-1250", "a3f3649f3b4d61b3676f727a6174612044b962726f77736b61", ["Łódź", "Małgorzata Dąbrowska"]],
    ["windows-1252", "4c796f6e3b64e96ae0207675", ["Lyon", "déjà vu"]],
    ["shift_jis", "91e58de38e733b8e52936391be9859", ["大阪市", "山田太郎"]],
  ])("refuses %s on which the detectors disagree, until it is told", async (encoding, hex, row) => {
    await expect(read(legacy(hex))).rejects.toThrow(/a\.csv is not Unicode.* may be .*--encoding/);
    expect((await read(legacy(hex), { encoding })).rows).toEqual([row]);
  });

  it.each(["1,22.5", "Γιώργος,12.5"])("reads UTF-16 with no mark, and rows such as %s", async (row) => {
    const little = Buffer.from(`id,amount\n${`${row}\n`.repeat(50)}`, "utf16le");
    for (const bytes of [little, Buffer.from(little).swap16()])
      expect((await read(fileOf("a.csv", bytes))).rows.map(String)).toEqual(Array(50).fill(row));
  });

  it.each([
    ["ANSI", Buffer.from("name\r\nJosé", "latin1")],
    ["UTF-8", Buffer.from("name\r\nJosé")],
    ["UTF-16 LE", Buffer.from("\uFEFFname\r\nJosé", "utf16le")],
    ["UTF-16 BE", Buffer.from("\uFEFFname\r\nJosé", "utf16le").swap16()],
  ])("reads Notepad's %s, with no line end after the last letter", async (_, bytes) => {
    expect((await read(fileOf("a.csv", bytes))).rows).toEqual([["José"]]);
  });

  it("reads UTF-16 that holds hardly any ASCII", async () => {
    const bytes = Buffer.from("\uFEFF都市の名前\n東京都千代田区", "utf16le");
    expect((await read(fileOf("a.csv", bytes))).rows).toEqual([["東京都千代田区"]]);
  });

  it("refuses bytes that are not valid in the file's encoding, however late they come", async () => {
    const start = Buffer.from(`id,name\n${"1,Zoë Brontë\n".repeat(20_000)}`);
    const path = fileOf("a.csv", Buffer.concat([start, Buffer.from("2,René Roux\n", "latin1")]));
    await expect(read(path)).rejects.toThrow("a.csv holds bytes that are not utf-8");
  });
});

describe("workbooks", () => {
  it("give a merged cell to each of its rows, and a merged amount to the first", async () => {
    const rows = [
      ["Order", "Item", null, "Freight"],
      [null, "name", "size", null],
      [501, "Coat", "M", 12],
      [null, null, "L", null],
    ];
    const merges = [
      merge(0, 0, 1, 0),
      merge(0, 1, 0, 2),
      merge(0, 3, 1, 3),
      ...[0, 1, 3].map((x) => merge(2, x, 3, x)),
    ];
    expect(await workbook({ rows, merges })).toMatchObject({
      columns: ["order", "item name", "item size", "freight"],
      rows: [
        [501, "Coat", "M", 12],
        [501, "Coat", "L", null],
      ],
    });
  });

  it("give durations as hours, times as text, and currencies from the formats", async () => {
    const row = (hours, format) => [
      { value: hours / 24, format: "[hh]:mm:ss" },
      { value: 0.375, format: "h:mm" },
      { value: 5, format },
    ];
    const { rows } = await workbook({ rows: [["spent", "at", "fee"], row(1500.25, '"$"0'), row(2, "0 [$€-407]")] });
    expect(rows).toEqual([
      [1500.25, "09:00:00", 5, "$"],
      [2, "09:00:00", 5, "€"],
    ]);
  });

  it("compute formulas that have no result, and name those that fail", async () => {
    const line = (y, name, n) => [
      name,
      n,
      { formula: `ROUND(B${y}*VLOOKUP(A${y},'Sheet 2'!A:B,2,FALSE),2)` },
      { formula: `DATE(2024,2,27)+B${y}`, format: "yyyy-mm-dd" },
    ];
    const total = ["Total", null, { formula: "SUM(C2:C3)" }];
    const order = { rows: [["item", "n", "cost", "due"], line(2, "nut", 3), line(3, "bolt", 1), total] };
    const prices = {
      hidden: true,
      rows: [
        ["nut", 0.15],
        ["bolt", { formula: "B1*4" }],
      ],
    };
    expect((await workbook(order, prices)).rows).toEqual([
      ["nut", 3, 0.45, "2024-03-01"],
      ["bolt", 1, 0.6, "2024-02-28"],
    ]);
    const unknown = [
      ["a", "b"],
      ["x", { formula: "MYMACRO(1)" }],
    ];
    expect((await workbook({ rows: unknown })).warnings).toMatch(/such as B2, gave no value/);
  });
});
