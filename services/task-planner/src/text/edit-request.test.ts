import { expect, it } from "vitest";
import { editRequest } from "./edit-request.ts";

it.each([
  ["Find flights from Oslo to Rome", "what about to Paris?", "Find flights from Oslo to Paris"],
  ["Show 5 hotels in Lisbon", "make it 10", "Show 10 hotels in Lisbon"],
  ["Change 5 pounds into yen", "sorry, I meant dollars", "Change 5 pounds into dollars"],
  ["Credit $20 to guest 4", "no, $25", "Credit $25 to guest 4"],
  ["Credit $20 to guest 4", "and guest 9", "Credit $20 to guest 9"],
  ["Credit $20 to guest 4", "make it 25", "Credit $25 to guest 4"],
  ["tides in oslo", "and bergen?", "tides in bergen"],
  ["Greet Ada.", "now in Dutch", "Greet Ada in Dutch"],
])("%s + %s", (previous, change, whole) => {
  expect(editRequest(previous, change)).toBe(whole);
});

it.each([
  ["Find flights from Oslo to Rome", "and Paris"],
  ["Greet Ada", "but not Bob"],
  ["Greet Ada", "Greet Andy"],
  ["Greet Ada", "and who is Bob?"],
  ["Cancel booking 4", "5"],
  ["Cancel booking 4", "and invoice 5"],
  ["tides in oslo", "now cancel my booking"],
])("takes no change from %s + %s", (previous, message) => {
  expect(editRequest(previous, message)).toBeUndefined();
});
