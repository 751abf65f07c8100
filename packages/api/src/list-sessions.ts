import { type IndexEntry, type Runtime, sessionIndex, userIndexPrefix } from "@weir/agent";
import { DEFAULT_TENANT, parse } from "@weir/core";
import { type SessionPage, type SessionQuery, SessionQuerySchema } from "@weir/messages";

/** How many sessions one page of a filtered list looks at. */
const SESSIONS_PER_SEARCH = 1_000;

const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** One page of the sessions that match a query, the newest first. A filtered page may be empty and still have a `next`. */
export async function listSessions(runtime: Runtime, given: SessionQuery): Promise<SessionPage> {
  const query = parse(SessionQuerySchema, given, { what: "The query" });
  const { tenant = DEFAULT_TENANT, user, application, search, limit, after } = query;
  const words = folded(search ?? "").match(/\S+/g) ?? [];
  const matches = (entry: IndexEntry): boolean => {
    const text = words.length > 0 ? folded(`${entry.title ?? ""}\n${entry.searchText ?? ""}`) : "";
    return (application ?? entry.application) === entry.application && words.every((word) => text.includes(word));
  };
  await runtime.listSessions();
  const prefix = user === undefined ? `${tenant}/` : userIndexPrefix(tenant, user);
  const size = search === undefined && application === undefined ? limit : SESSIONS_PER_SEARCH;
  const read = await sessionIndex(runtime.env.store).list({
    prefix,
    after: after && prefix + after,
    limit: size,
    descending: true,
  });
  const found = read.filter(({ value }) => matches(value)).slice(0, limit);
  const last = found[limit - 1] ?? read[size - 1];
  return {
    sessions: found.map(({ value: { searchText: _searchText, ...summary } }) => summary),
    next: last?.id.slice(prefix.length),
  };
}
