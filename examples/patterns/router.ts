import { type Agent, createWeir, defineAgent, z } from "weir";
import { intentClassifier, pipeline, router } from "weir/library";

const desk = (name: string): Agent =>
  defineAgent({
    name,
    inputs: { text: z.string() },
    outputs: { ticket: z.string() },
    process: ({ text }) => ({ ticket: `[${name}] ${text}` }),
  });
const intents = { billing: "An invoice, a payment or a refund", outage: "The site is down, slow or shows an error" };
const triage = router({
  name: "triage",
  // The first is free. The second asks the chat model, if there is one, and only where the first is unsure.
  classifiers: [intentClassifier({ name: "quick", intents, byWords: true }), intentClassifier({ intents })],
  minConfidence: 0.8,
  routes: { billing: desk("accounts"), outage: desk("on-call") },
  otherwise: desk("front-desk"),
});

const weir = await createWeir({ agents: [triage] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(triage), input: { text: "Please refund this payment" } });
console.log(run.error ?? run.outputs.ticket);
await weir.close();
// [accounts] Please refund this payment
