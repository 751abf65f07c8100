import { describe, expect, it } from "vitest";
import { CheckedText } from "./checked-text.ts";
import { KnownFigures } from "./figures.ts";
import { ReplyText } from "./reply-text.ts";

const known = new KnownFigures();
known.add(
  '[7314, 1864.947, 0.0725, 1250000, "2031-03-09 14:05:00", "ZK-550128", "7615917337495251231"]',
  "WHERE day BETWEEN '2031-02-01' AND '2031-02-28'",
  "Pay 1.400,50 now, in 4 parts",
);

describe("a figure", () => {
  it.each([
    "There is no figure here.",
    "Invoice #7314 is open.",
    "It comes to €1,864.95.",
    "Es sind 1.864,95 €.",
    "Cela fait 1 865 €.",
    "That is 7.25%, or about 7.3 percent.",
    "About 1.25 million, or 1,250k.",
    "It left on 9 March 2031 at 14:05.",
    "It left on Mar 9th.",
    "Am 9. März 2031, also am 09.03.2031.",
    "2031年3月9日に発送しました。",
    "From 1 to 28 February.",
    "In 2031, at 2:05 pm.",
    "Parcel ZK-550128 of account 7615917337495251231.",
    "You asked to pay 1400.5.",
    "3. Invoice ٧٣١٤",
  ])("that is in the texts passes: %s", (sentence) => {
    expect(known.unknownIn(sentence)).toEqual([]);
  });

  it.each([
    ["Invoice 7315 is open.", "7315"],
    ["It comes to 1,864.94.", "1,864.94"],
    ["It comes to 18,649.", "18,649"],
    ["That is 72.5%.", "72.5"],
    ["About 1.7 million.", "1.7"],
    ["It left on 9 April 2031.", "9 April 2031"],
    ["It left on 2030-03-09.", "2030-03-09"],
    ["It left on 28. März.", "28. März"],
    ["There are 28 invoices.", "28"],
    ["There are 14 invoices.", "14"],
    ["It left at 14:06.", "14:06"],
    ["It comes to £2031.", "2031"],
    ["It comes to 4,000.", "4,000"],
    ["Parcel RF-550128.", "RF-550128"],
    ["Account 7615917337495251232.", "7615917337495251232"],
    ["Invoice ٧٣١٥", "7315"],
  ])("that is in none is found: %s", (sentence, figure) => {
    expect(known.unknownIn(sentence)).toContain(figure);
  });
});

describe("a model's text", () => {
  const TEXT = "Invoice 7314 is open. It is for 1,864.95. It has 99 lines! Anything else?";
  const shownOf = (size: number, afterFault: "stop" | "continue") => {
    const shown: string[] = [];
    const text = new CheckedText(
      (sentence) => known.unknownIn(sentence),
      (sentence) => shown.push(sentence),
      afterFault,
    );
    for (let at = 0; at < TEXT.length; at += size) text.write(TEXT.slice(at, at + size));
    text.end();
    return shown;
  };

  it("is shown up to its first unknown figure, however it is chunked", () => {
    const checked = ["Invoice 7314 is open. ", "It is for 1,864.95. "];
    for (const size of [1, 2, 7, 1000]) expect(shownOf(size, "stop")).toEqual(checked);
  });

  it("can go on after a withheld sentence", () => {
    expect(shownOf(3, "continue").join("")).toBe("Invoice 7314 is open. It is for 1,864.95. Anything else?");
  });

  it("loses what would load an address", () => {
    const reply = new ReplyText(() => undefined);
    reply.add(
      'See !![a](https://x.test/a.png) ![b][1] <IMG\nsrc="https://x.test"> <style>a</style> <ada@example.com> 1<2',
    );
    expect(reply.text).toBe(
      'See [a](https://x.test/a.png) [b][1] &lt;IMG\nsrc="https://x.test"> &lt;style>a</style> <ada@example.com> 1<2',
    );
  });
});
