import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { PlanSchema } from "@weir/core";
import { AgentRegistrationSchema, QueryRequestSchema } from "@weir/messages";
import { PolicySchema } from "@weir/policy";
import { SettingsSchema } from "@weir/weir/settings/settings-schema.ts";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { commandTree, withCurrentReference } from "../../scripts/write-reference.ts";
import { blocksIn, PAGES, ROOT, readPage } from "./samples.ts";

const prose = (page) => readPage(page).replace(/^```[\s\S]*?^```$/gm, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(link) {
  const [path, anchor] = link.split("#");
  return existsSync(join(ROOT, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

function filesUnder(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(?:node_modules|data|\..*)$/.test(entry.name)) return [];
    return entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name);
  });
}

it("the generated reference is current; if not, run scripts/write-reference.ts", async () => {
  for (const page of PAGES) expect(readPage(page)).toBe(withCurrentReference(readPage(page)));
  expect(readPage("docs/settings.md"), "A new setting needs its meaning.").not.toContain("TODO");
});

it("the README leads to every page", () => {
  expect(PAGES.slice(1).filter((page) => !readPage("README.md").includes(`(${page})`))).toEqual([]);
});

it("every link leads to a file, and to a heading that the file has", () => {
  const links = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, target]) => ({
      page,
      link: target.startsWith("#") ? page + target : normalize(join(dirname(page), target)),
    })),
  );
  const planted = { page: "planted", link: "README.md#nowhere" };
  expect([...links, planted].filter(({ link }) => !leadsSomewhere(link))).toEqual([planted]);
});

it("every page that the source, the examples or the chart names exists", () => {
  const files = ["packages", "services", "examples", "helm", "deploy", "scripts", "bench"].flatMap(filesUnder);
  const named = files
    .filter((file) => /(?<!\.test)\.(?:tsx?|mjs|md|yaml|txt)$/.test(file))
    .flatMap((file) =>
      [...readFileSync(join(ROOT, file), "utf8").matchAll(/(?<=[\s(`"]|\.\.\/)docs\/[\w-]+\.md(?:#[\w-]+)?/g)].map(
        ([link]) => ({ file, link }),
      ),
    );
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter(({ link }) => !leadsSomewhere(link))).toEqual([]);
});

it("every YAML sample is valid settings, or a valid policy, plan, query, registration or chart value", () => {
  const agents = z.array(AgentRegistrationSchema);
  const schemas = [SettingsSchema, PolicySchema, PlanSchema, agents, z.strictObject({ agents })];
  const fitsChart = new Ajv({ strict: false }).compile(JSON.parse(readPage("helm/weir/values.schema.json")));
  const isValid = (value) =>
    schemas.some((schema) => schema.safeParse(value).success) ||
    QueryRequestSchema.safeParse({ steps: value }).success ||
    fitsChart(value);
  // The tutorial's own test runs the blocks that have a note.
  const blocks = [...blocksIn("yaml").filter(({ note }) => !note), { place: "planted", code: "agnets: []" }];
  expect(blocks.filter(({ code }) => !isValid(parse(code))).map(({ place }) => place)).toEqual(["planted"]);
});

it("every weir command in a sample exists, and has the flags that the sample gives it", async () => {
  const program = commandTree();
  const global = ["--json", "--data-dir", "--url", "--config"];
  const faults = [...blocksIn("sh"), { place: "planted", code: "weir chat --ap x" }].flatMap(({ place, code }) =>
    [...code.replaceAll("\\\n", "").matchAll(/(?:^|npx |-- |=\S+ )weir (.*)/gm)].flatMap(([, line]) => {
      const words = line
        .replace(/'[^']*'|"[^"]*"| # .*| -- .*/g, "")
        .trim()
        .split(/\s+/);
      const command = words.reduce(
        (parent, word) => parent.commands.find((one) => one.name() === word) ?? parent,
        program,
      );
      const known = [...global, ...command.options.map(({ long }) => long)];
      const unknown = words.filter((word) => word.startsWith("--") && !known.includes(word));
      const isWhole = command.commands.length === 0 || (words.length === 1 && command !== program);
      return isWhole ? unknown.map((flag) => `${place}: ${flag}`) : `${place}: weir ${line}`;
    }),
  );
  expect(faults).toEqual(["planted: --ap"]);
});
