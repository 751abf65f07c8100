import { type LiveSession, type Runtime, readMessages } from "@weir/agent";
import { invariant, type Message, WeirError } from "@weir/core";

/** How often a caller who is still waiting checks that anyone could answer. */
const LIVENESS_CHECK_MS = 15_000;

export interface Awaited {
  readonly after: number;
  /** The service without which no answer will come. */
  readonly needs: string;
  readonly provisional?: boolean;
  isLast(message: Message): boolean;
  readonly aside?: { wanted(message: Message): boolean; take(message: Message): void };
}

/** Waits for the message that ends a request or a run, and until it is durable unless `provisional` is set. */
export async function awaitMessage(
  runtime: Runtime,
  session: LiveSession,
  { after, needs, provisional, isLast, aside }: Awaited,
): Promise<Message> {
  const { env, presence } = runtime;
  const giveUp = new AbortController();
  let waiting = true;
  const check = async (): Promise<void> => {
    const live = await presence.liveAgents().catch(() => undefined);
    if (live && !live.has(needs)) giveUp.abort();
    else if (waiting) cancelCheck = env.clock.after(LIVENESS_CHECK_MS, check);
  };
  let cancelCheck = env.clock.after(LIVENESS_CHECK_MS, check);
  const wanted = aside ? (message: Message): boolean => isLast(message) || aside.wanted(message) : isLast;
  try {
    const range = { after, follow: true, provisional, wanted, signal: giveUp.signal };
    for await (const batch of readMessages(env, session, range)) {
      for (const message of batch) {
        if (isLast(message)) return message;
        aside?.take(message);
      }
    }
  } finally {
    waiting = false;
    cancelCheck();
  }
  invariant(giveUp.signal.aborted, "a reader that follows ends only when it is aborted");
  throw new WeirError(
    "no_factory",
    `No live service answers "${needs}". Start the services with weir serve or weir up.`,
    { retryable: true },
  );
}
