import { afterAll, beforeAll } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { sqliteFile } from "../sources/support.ts";

/**
 * Registers the SQLite database that a script makes, for the tests of one file. `converse` gives the answer to the last
 * of some messages that " > " separates, on Thursday 7 March 2024.
 */
export function conversingAbout(name: string, script: string) {
  const stores = new Stores();
  let weir: Weir;
  beforeAll(async () => {
    weir = await stores.weir();
    const url = stores.sqlite({});
    sqliteFile(script, url);
    await weir.sources.add({ name, url });
  });
  afterAll(() => stores.close());

  return async function converse(messages: string, options = {}) {
    let answer: Awaited<ReturnType<Weir["query"]>> | undefined;
    for (const question of messages.split(" > "))
      answer = await weir.query({ question, previous: answer?.reading, now: "2024-03-07T12:00:00Z", ...options });
    return answer as NonNullable<typeof answer>;
  };
}
