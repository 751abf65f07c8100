import { join } from "node:path";
import { createWeir } from "../../../dist/index.js";
import { INSTRUCTIONS, trackingAgent } from "./shop.mjs";

/** Weir in one process, with the database as a source and the API as an HTTP agent. */
export async function open({ folder, database, url }) {
  const models = { instant: { baseUrl: `${url}/v1` } };
  const weir = await createWeir({ dataDir: join(folder, "weir"), config: false, model: "instant", models });
  await weir.sources.add({ name: "shop", url: database });
  await weir.agents.register([trackingAgent(url)]);
  return {
    async conversation() {
      const session = await weir.sessions.create({ instructions: INSTRUCTIONS });
      return (message, onText) => session.chat({ message, onText });
    },
    close: () => weir.close(),
  };
}
