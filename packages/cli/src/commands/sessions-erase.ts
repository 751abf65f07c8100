import { parse } from "@weir/core";
import { asideList, type ReplyOf, sessionErase, sessionExpire } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showCount } from "../figures.ts";
import { numberFlag } from "../flag-parsers.ts";
import { oneLine, table } from "../terminal.ts";

const BODY_WIDTH = 200;
const FLAGS = { what: "The command", code: "usage" };

function describe({ sessions, deleted, missed }: ReplyOf<typeof sessionErase>): string {
  const later =
    deleted || sessions === 0 ? "" : " The archiver deletes its copy shortly, and Kafka when its retention ends.";
  const again = missed
    ? ` Start ${missed.join(" and ")}, and erase the user again: some of their data is kept there.`
    : "";
  return `Erased ${showCount(sessions, "session")}.${later}${again}`;
}

export function addEraseCommands(sessions: Command, kit: CommandKit): void {
  sessions
    .command("erase [id]")
    .description("Cancel and delete a session, or all of a user's. This cannot be undone")
    .option("--user <name>", "every session of this user")
    .option("--tenant <name>", "of this tenant, if not the key's or the default one")
    .action(async (session: string | undefined, { user, tenant }: { user?: string; tenant?: string }) => {
      const subject = parse(sessionErase.request, { session, user }, FLAGS);
      const erased = await (await kit.weir()).erase(subject, { tenant });
      kit.print(erased, () => describe(erased));
    });

  sessions
    .command("expire")
    .description("Erase the sessions that have no open work, and have long been idle")
    .requiredOption("--days <n>", "how long", numberFlag)
    .option("--dry-run", "only count them")
    .option("--tenant <name>", "of this tenant, if not the key's or the default one")
    .action(async ({ tenant, ...flags }: { tenant?: string }) => {
      const expiry = parse(sessionExpire.request, flags, FLAGS);
      const erased = await (await kit.weir()).expire(expiry, { tenant });
      kit.print(erased, () =>
        expiry.dryRun ? `Sessions that would be erased: ${erased.sessions}.` : describe(erased),
      );
    });

  sessions
    .command("set-aside")
    .description("List the records that could not be decoded; --json gives their whole bodies")
    .option("--after <cursor>", "the page after this one")
    .action(async (paging: { after?: string }) => {
      const page = await (await kit.weir()).request(asideList, paging);
      const rows = page.records.map(({ partition, offset, session, reason, body }) => [
        `${partition}:${offset}`,
        session,
        reason,
        oneLine(body, BODY_WIDTH),
      ]);
      const more = page.next === undefined ? "" : `\nFor more: --after ${page.next}`;
      kit.print(page, () =>
        rows.length > 0 ? table(["at", "session", "reason", "body"], rows) + more : "No record has been set aside.",
      );
    });
}
