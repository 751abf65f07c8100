import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { REFERENCE, withCurrentRequests } from "../../scripts/write-message-reference.ts";

const docs = new URL("../../docs/", import.meta.url);
const readme = new URL("../README.md", docs);
const pages = readdirSync(docs).filter((name) => name.endsWith(".md"));

it("the message reference lists every request as it is defined", () => {
  const page = readFileSync(REFERENCE, "utf8");
  expect(page).toBe(withCurrentRequests(page));
});

it("the README leads to every page, and every link between pages leads somewhere", () => {
  expect(pages.filter((name) => !readFileSync(readme, "utf8").includes(`(docs/${name})`))).toEqual([]);
  const broken = [readme, ...pages.map((name) => new URL(name, docs))].flatMap((page) => {
    const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)];
    return links
      .filter(([, target]) => !existsSync(new URL(target, page)))
      .map(([, target]) => `${page.pathname}: ${target}`);
  });
  expect(broken).toEqual([]);
});
