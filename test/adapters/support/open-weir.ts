import { completeAgent } from "@weir/adapters";
import { createWeir, type WeirOptions } from "weir";
import { closedAfterTest, scratchFolder } from "../../support/scratch.ts";

const SERVICES = ["agent-registry", "agent-factory", "optimizer", "coordinator"] as const;

/** A Weir for one test, with short ways to register an agent and to run one as a plan of one step. */
export async function openWeir(options: Partial<WeirOptions> = {}) {
  const dataDir = scratchFolder();
  const weir = closedAfterTest(await createWeir({ dataDir, services: SERVICES, embedding: false, ...options }));
  const session = await weir.sessions.create({});

  async function run(agent, values = {}, runOptions = {}) {
    const { outputs } = await weir.agents.show({ name: agent });
    const inputs = Object.fromEntries(Object.entries(values).map(([port, value]) => [port, { value }]));
    const wanted = runOptions.outputs ?? Object.keys(outputs).filter((port) => !outputs[port]["x-optional"]);
    const plan = {
      steps: { it: { agent, inputs } },
      outputs: Object.fromEntries(wanted.map((port) => [port, { from: `it.${port}` }])),
    };
    return session.run({ plan, signal: runOptions.signal });
  }

  return {
    weir,
    session,
    dataDir,
    run,
    add: async (agent) => weir.agents.register([await completeAgent(agent, import.meta.dirname)]),
    /** The outputs of a run that must end well. */
    async call(agent, values = {}, runOptions = {}) {
      const { status, outputs, error } = await run(agent, values, runOptions);
      if (status !== "done") throw new Error(`${error?.code}: ${error?.message}`);
      return outputs;
    },
    messages: async (options = {}) => {
      const all = [];
      for await (const message of session.read({ follow: false, ...options })) all.push(message);
      return all;
    },
  };
}
