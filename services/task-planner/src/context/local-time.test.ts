import { expect, it } from "vitest";
import { localTime } from "./local-time.ts";

it("an instant is shown on the session's clock", () => {
  expect(localTime("2031-03-09T23:30:00Z", "Asia/Tokyo").text).toBe("Monday 2031-03-10, 08:30");
});

it.each(["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"])("a bare date is that day in %s", (zone) => {
  const { instant, text } = localTime("2031-03-09", zone);
  expect([text, localTime(instant, zone).text]).toEqual(["Sunday 2031-03-09", "Sunday 2031-03-09, 12:00"]);
});
