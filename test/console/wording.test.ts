import { expect, it, onTestFinished, vi } from "vitest";
import { matchingAgents } from "../../packages/console/src/agents/matching-agents.ts";
import { withRest } from "../../packages/console/src/operate/with-rest.ts";
import { errorText } from "../../packages/react/src/ui/error-text.ts";
import { moment, startOfDay } from "../../packages/react/src/ui/format.ts";

it.each([
  [
    '"a" is used by b. Remove or change those first, or pass --force.',
    '"a" is used by b. Remove or change those first.',
  ],
  ['The agent "a" is disabled. Enable it with: weir agents enable', 'The agent "a" is disabled.'],
  ["There is no model. Set WEIR_MODEL. Or write SQL.", "There is no model. Or write SQL."],
  ['Cannot read "x --y".', 'Cannot read "x --y".'],
])("leaves advice for a terminal out of %s", (message, shown) => {
  expect(errorText(new Error(message))).toBe(shown);
});

it("begins a day at the user's midnight, and shows a time that no calendar holds as a dash", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect([startOfDay("2026-03-02"), moment(9e16)]).toEqual(["2026-03-01T15:00:00.000Z", "–"]);
});

it("adds a line for the spend that no line has", () => {
  const ada = { name: "ada", calls: 1, tokens: 10, costUsd: 0.1, overcharged: 0 };
  const rest = { name: "Operator", calls: 2, tokens: 5, costUsd: 0.2, overcharged: 0 };
  expect(withRest({ calls: 3, tokens: 15, costUsd: 0.3, overcharged: 0 }, [ada], "Operator")).toEqual([ada, rest]);
  expect(withRest(ada, [ada], "Operator")).toEqual([ada]);
});

it("finds a disabled agent by its words, and no agent for nonsense", () => {
  const all = [{ name: "mailer", description: "Sends a letter", disabled: true }];
  const hit = (similarity) => [{ name: "fax", description: "Transmits a page", similarity }];
  expect(matchingAgents("Letter", hit(0.4), all).map(({ name }) => name)).toEqual(["mailer", "fax"]);
  expect(matchingAgents("qwxz", hit(0.08), all)).toEqual([]);
});
