import { describe, expect, it } from "vitest";
import { KnownActions } from "./claims.ts";

const agents = [
  { name: "cancelBooking", description: "Cancels a booking", effect: "once" },
  { name: "invoice-mailer", description: "Sends an invoice", effect: "idempotent" },
  { name: "check-room", description: "Checks a room", effect: "read" },
];

describe("before any write", () => {
  it.each([
    ["I've cancelled your booking.", ["cancelled"]],
    ["Done, we have now canceled it!", ["canceled"]],
    ["I went ahead and sent the invoice.", ["sent"]],
    ["I checked and cancelled it.", ["cancelled"]],
    ["Your booking has been successfully cancelled.", ["cancelled"]],
    ["The invoice was sent to Mia.", ["sent"]],
  ])("finds the claim in: %s", (sentence, words) => {
    expect(new KnownActions(agents).unknownIn(sentence)).toEqual(words);
  });

  it.each([
    "I checked the room.",
    "I haven't cancelled it.",
    "I can cancel it, and I will send the invoice.",
    "It has not been cancelled.",
    "Nothing was sent.",
    "Once it has been cancelled, the room is free.",
    "Do you know that it was sent?",
  ])("finds none in: %s", (sentence) => {
    expect(new KnownActions(agents).unknownIn(sentence)).toEqual([]);
  });
});

it("takes a result as proof of a report, and only a write as proof of the assistant's own act", () => {
  const known = new KnownActions(agents);
  known.addResult('status: ["cancelled"]');
  expect(["It was cancelled.", "I cancelled it."].map((text) => known.unknownIn(text))).toEqual([[], ["cancelled"]]);
  known.addWrite("cancelBooking");
  expect(known.unknownIn("I cancelled and sent it.")).toEqual(["sent"]);
});
