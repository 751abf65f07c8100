import { expect, it } from "vitest";
import { checkAdapter } from "./adapter-config.ts";

const command = (...words) => ({
  name: "a",
  effect: "read",
  adapter: { kind: "command", command: ["tool", ...words] },
});

it.each([
  ["--api-key=hunter2"],
  ["--password", "hunter2"],
  ["postgres://me:hunter2@db/x"],
  ["-H", "Authorization: Bearer hunter2hunter2"],
])("refuses the secret in the arguments %s without quoting it", (...words) => {
  expect(() => checkAdapter(command(...words))).toThrow(/^(?!.*hunter2).*env:NAME/);
});

it.each([
  ["--max-tokens", "5"],
  ["--key", "name"],
  ["--no-token", "file"],
  ["-c", "import sys; token=sys.stdin.read()"],
])("takes the plain arguments %s", (...words) => {
  expect(checkAdapter(command(...words)).effect).toBe("read");
});

it("takes an effect from the method unless one is declared", () => {
  const effectOf = (method, effect) =>
    checkAdapter({ name: "a", effect, adapter: { kind: "http", url: "http://a.test", method } }).effect;
  expect([effectOf("get"), effectOf("DELETE"), effectOf("POST"), effectOf("POST", "read")]).toEqual([
    "read",
    "idempotent",
    "once",
    "read",
  ]);
});

it("names a misspelt kind, and refuses a host that an input would choose", () => {
  expect(() => checkAdapter({ name: "a", adapter: { kind: "htp" } })).toThrow('Did you mean "http"?');
  expect(() => checkAdapter({ name: "a", adapter: { kind: "http", url: "https://{tenant}.a.test/x" } })).toThrow(
    "choose the host",
  );
});
