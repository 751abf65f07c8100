import { type Environment, type Secrets, type UnsentNotice, unsentNotices } from "@weir/agent";
import { messageOf } from "@weir/core";
import { type RunningJob, repeatJob } from "@weir/operations";
import { signWebhook, type Webhook } from "@weir/policy";
import type { Stored } from "@weir/store";
import { pagesOf } from "@weir/store";

const POLL_MS = 1_000;
const TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 1_000;
const MAX_RETRY_MS = 60 * 60_000;
/** About a day of tries. */
const MAX_TRIES = 36;
const NOTICES_PER_READ = 50;

/** Tells the policy's webhook of each new approval, at least once. Replicas share the work by leasing notices. */
export function startApprovalWebhook(env: Environment, secrets: Secrets, webhook: Webhook): RunningJob {
  const { clock, logger } = env;
  const notices = unsentNotices(env.store);

  async function sendDue(closing: AbortSignal): Promise<void> {
    for await (const page of pagesOf(notices, { limit: NOTICES_PER_READ })) {
      const due = page.filter(({ value }) => value.dueAt <= clock.now());
      await Promise.all(due.map((unsent) => deliver(unsent, closing)));
      if (closing.aborted) return;
    }
  }

  async function deliver({ id, value, revision }: Stored<UnsentNotice>, closing: AbortSignal): Promise<void> {
    const { notice, tries } = value;
    if (!(await notices.putIf(id, { notice, tries, dueAt: clock.now() + 2 * TIMEOUT_MS }, revision))) return;
    try {
      await post(notice, closing);
      await notices.delete([id]);
    } catch (error) {
      const isLast = tries + 1 >= MAX_TRIES;
      const next = isLast ? "It is given up" : "It will be tried again";
      logger.warn(`The webhook did not take the approval ${notice.id}: ${messageOf(error)}. ${next}.`);
      const dueAt = clock.now() + Math.min(FIRST_RETRY_MS * 2 ** tries, MAX_RETRY_MS);
      await (isLast ? notices.delete([id]) : notices.put(id, { notice, tries: tries + 1, dueAt }));
    }
  }

  async function post(notice: UnsentNotice["notice"], closing: AbortSignal): Promise<void> {
    const timestamp = new Date(notice.openedAt).toISOString();
    const body = JSON.stringify({ type: "approval.requested", timestamp, data: notice });
    const signature = signWebhook({ id: notice.id, atMs: clock.now(), body }, await secrets.resolve(webhook.secret));
    const response = await fetch(webhook.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...signature },
      body,
      redirect: "error",
      signal: AbortSignal.any([closing, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
  }

  return repeatJob(env, { name: "Sending approval notices", everyMs: POLL_MS, run: sendDue });
}
