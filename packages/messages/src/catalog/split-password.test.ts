import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitPassword } from "./split-password.ts";

describe("splitPassword", () => {
  it.each([
    ["postgres://ada:p%40ss@db:5432/hr?sslmode=require", "postgres://ada@db:5432/hr?sslmode=require", "p@ss"],
    ["mongodb://ada:pw@a:1,b:2/hr?appName=x@y", "mongodb://ada@a:1,b:2/hr?appName=x@y", "pw"],
    ["redis://:100%@cache", "redis://cache", "100%"],
    ["postgres://db:5432/hr?user=ada@corp&password=pw&ssl=1", "postgres://db:5432/hr?user=ada@corp&ssl=1", "pw"],
    ["qdrant://host/notes?api-key=k", "qdrant://host/notes", "k"],
    ["postgres://ada@db:5432/hr", "postgres://ada@db:5432/hr", undefined],
    ["C:\\data\\a@b.csv", "C:\\data\\a@b.csv", undefined],
  ])("takes the secret out of %s", (given, url, password) => {
    expect(splitPassword(given)).toEqual({ url, password });
  });

  it("leaves nothing of a password that was pasted unescaped", () => {
    const passwords = fc.string({ unit: fc.constantFrom(..."ab1@/:#?&$! "), minLength: 1 });
    const property = fc.property(passwords, fc.constantFrom("", "?ssl=1"), (password, query) => {
      expect(splitPassword(`mysql://ada:${password}@db:3306/hr${query}`)).toEqual({
        url: `mysql://ada@db:3306/hr${query}`,
        password,
      });
    });
    fc.assert(property, { seed: 6, numRuns: 500 });
  });
});
