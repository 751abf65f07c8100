import { describe, expect, it } from "vitest";
import { exactNumber, isLongNumeral, parseExactJson, stringifyInputs } from "./exact-number.ts";

describe("exactNumber", () => {
  it.each([
    ["42", 42],
    ["9.50", 9.5],
    ["-0.000100", -0.0001],
    ["12.500000000000000000", 12.5],
    ["9007199254740991", 9007199254740991],
    ["0.30000000000000004", 0.30000000000000004],
    ["6.02E+23", 6.02e23],
    ["9007199254740992", "9007199254740992"],
    ["-9223372036854775808", "-9223372036854775808"],
    ["+0018446744073709551615", "18446744073709551615"],
    ["99999999999999.99", "99999999999999.99"],
    [".1234567890123456789", "0.1234567890123456789"],
    ["1e999", "1e999"],
    ["NaN", "NaN"],
    ["", ""],
  ])("reads %j as %j", (text, value) => {
    expect(exactNumber(text)).toBe(value);
  });

  it("tells a long numeral from other text", () => {
    expect(["1152921504606846977", "17", "01152921504606846977", 7].map(isLongNumeral)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

describe("parseExactJson", () => {
  it("keeps the digits of long numbers, and leaves strings and short numbers alone", () => {
    const text = String.raw`{"a":[1152921504606846977,-1.000000000000000001,2.50],"b":"x\" 1152921504606846977\\","c":3}`;
    expect(parseExactJson(text)).toEqual({
      a: ["1152921504606846977", "-1.000000000000000001", 2.5],
      b: 'x" 1152921504606846977\\',
      c: 3,
    });
    expect(parseExactJson("99999999999999.99")).toBe("99999999999999.99");
  });

  it("reads a double that was printed with 17 digits as that double", () => {
    expect(parseExactJson("[0.10000000000000001,19.989999999999998]")).toEqual([0.1, 19.99]);
  });

  it("refuses what JSON.parse refuses", () => {
    expect(() => parseExactJson("{1152921504606846977:1}")).toThrow(SyntaxError);
  });
});

describe("stringifyInputs", () => {
  it("writes a long numeral as a number only where the schema asks for one", () => {
    const long = "1152921504606846977";
    const schema = {
      $defs: { line: { properties: { sku: { type: ["integer", "null"] }, price: { anyOf: [{ type: "number" }] } } } },
      properties: { code: { type: "string" }, lines: { items: { $ref: "#/$defs/line" } } },
    };
    expect(
      stringifyInputs(
        { order: { code: long, lines: [{ sku: long, price: `0.${long}` }] }, other: long },
        { order: schema },
      ),
    ).toBe(`{"order":{"code":"${long}","lines":[{"sku":${long},"price":0.${long}}]},"other":"${long}"}`);
  });
});
