import { HttpAdapterSchema } from "@weir/messages";
import fc from "fast-check";
import { expect, it } from "vitest";
import { buildRequest } from "./build-request.ts";
import { serializeParameter } from "./serialize-parameter.ts";

const adapter = (fields) =>
  HttpAdapterSchema.parse({ kind: "http", url: "http://127.0.0.1/items/{id}/tags", ...fields });

it("keeps any text one value in a path, a query, a cookie and a form", async () => {
  const texts = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.string({ unit: fc.constantFrom(..."/.?#&=;%2e\\{}$ \n"), minLength: 1 }),
  );
  const form = adapter({
    method: "POST",
    parameters: { q: { in: "query" }, c: { in: "cookie" } },
    body: { mediaType: "application/x-www-form-urlencoded" },
  });
  const holds = async (text) => {
    fc.pre(text !== "." && text !== "..");
    const request = await buildRequest(form, { id: text, q: text, c: text, f: text });
    const { pathname, searchParams } = new URL(request.url);
    expect(pathname.split("/").map(decodeURIComponent)).toEqual(["", "items", text, "tags"]);
    expect([...searchParams, ...new URLSearchParams(String(request.body))]).toEqual([
      ["q", text],
      ["f", text],
    ]);
    expect(request.headers.cookie.split(/[;=]/).map(decodeURIComponent)).toEqual(["c", text]);
  };
  await fc.assert(fc.asyncProperty(texts, holds), { seed: 1, numRuns: 300 });
});

it.each(["", ".", ".."])("refuses %j as a segment of a path", async (id) => {
  await expect(buildRequest(adapter(), { id })).rejects.toThrow("another path");
});

it("refuses a line break in a header", async () => {
  const built = buildRequest(adapter({ parameters: { note: { in: "header" } } }), { id: 1, note: "a\r\nX-Admin: 1" });
  await expect(built).rejects.toThrow("header note holds a line break");
});

it.each([
  ["path", "simple", false, "a,b", "x,1,y,2"],
  ["path", "simple", true, "a,b", "x=1,y=2"],
  ["path", "label", true, ".a.b", ".x=1.y=2"],
  ["path", "matrix", false, ";v=a,b", ";v=x,1,y,2"],
  ["path", "matrix", true, ";v=a;v=b", ";x=1;y=2"],
  ["query", "form", false, "v=a,b", "v=x,1,y,2"],
  ["query", "form", true, "v=a&v=b", "x=1&y=2"],
  ["query", "deepObject", true, "v%5B0%5D=a&v%5B1%5D=b", "v%5Bx%5D=1&v%5By%5D=2"],
  ["query", "spaceDelimited", false, "v=a%20b", "v=x%201%20y%202"],
])("writes a %s parameter in the style %s (explode: %s)", (place, style, explode, list, object) => {
  const write = (value) => serializeParameter("v", value, { in: place, style, explode });
  expect([write(["a", "b"]), write({ x: 1, y: 2 })]).toEqual([list, object]);
});
