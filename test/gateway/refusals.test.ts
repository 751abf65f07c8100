import { REQUEST_TYPES } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { ROUTES } from "../../services/gateway/src/http/routes.ts";
import { openGateway } from "./harness.ts";

/** A role that is too low for each level. */
const TOO_LOW = {
  viewer: [],
  approver: ["developer"],
  member: ["viewer", "approver"],
  developer: ["member", "viewer"],
  admin: ["developer", "approver"],
};
const levelOf = (path: string) => REQUEST_TYPES.get(path.slice(1).replaceAll("/", "."))?.access;

/** Calls every route that `wanted` picks, and gives those whose status was not the expected one. */
async function exceptions(expected: number, send: (route) => Promise<Response> | undefined) {
  const wrong: string[] = [];
  let tried = 0;
  for (const route of ROUTES) {
    const response = await send(route);
    if (!response) continue;
    tried++;
    if (response.status !== expected) wrong.push(`${route.method} ${route.path}: ${response.status}`);
    await response.body?.cancel();
  }
  expect(tried).toBeGreaterThan(5);
  return wrong;
}

async function scene() {
  const gateway = await openGateway();
  const ada = await gateway.as("ada", { roles: ["developer"] });
  const session = await ada.sessions.create();
  const send = (token: string | undefined, { method, path }, query = "", body = {}) =>
    gateway.call(
      token,
      method.toUpperCase(),
      `/v1${path.replace(":id", session.id)}${query}`,
      path.endsWith("/chat") ? { message: "Hello" } : body,
    );
  return { ...gateway, ada, session, send };
}

describe("every route", () => {
  it("refuses a caller with no key, a wrong one, or a revoked one", async () => {
    const { ada, operator, send } = await scene();
    expect(await exceptions(401, (route) => send(undefined, route))).toEqual([]);
    expect(await exceptions(401, (route) => send(`${ada.token.slice(0, -4)}AAAA`, route))).toEqual([]);
    await operator.keys.revoke({ id: (await operator.keys.list())[0].id });
    expect(await exceptions(401, (route) => send(ada.token, route))).toEqual([]);
  });

  it("refuses a role that is too low, and a key whose scopes lie elsewhere", async () => {
    const { as, operator, send } = await scene();
    const keys = {};
    for (const [level, roles] of Object.entries(TOO_LOW))
      keys[level] = (await operator.keys.token({ user: "ada", roles })).token;
    const approver = await as("ada", { roles: ["approver"] });
    expect(await exceptions(403, (route) => send(keys[levelOf(route.path)] ?? approver.token, route))).toEqual([]);
    const scoped = await as("ada", { roles: ["admin"], scopes: ["nothing.*"] });
    expect(await exceptions(403, (route) => send(scoped.token, route))).toEqual([]);
  });

  it("refuses another tenant's name, and does not find another tenant's or user's session", async () => {
    const { as, send } = await scene();
    const [stranger, neighbour] = [await as("ada", { tenant: "other", roles: ["admin"] }), await as("bo")];
    const ofSession = (route) => route.path.includes(":id");
    const named = (route) =>
      ofSession(route) ? undefined : send(stranger.token, route, "?tenant=default", { tenant: "default" });
    expect(await exceptions(403, named)).toEqual([]);
    expect(await exceptions(404, (route) => (ofSession(route) ? send(stranger.token, route) : undefined))).toEqual([]);
    const asMember = await exceptions(404, (route) => (ofSession(route) ? send(neighbour.token, route) : undefined));
    expect(asMember).toEqual(["post /sessions/:id/forks: 403", "post /sessions/:id/replays: 403"]);
  });

  it("that acts in a session refuses a developer who can only look at it", async () => {
    const { as, send } = await scene();
    const colleague = await as("bo", { roles: ["developer"] });
    for (const route of ROUTES.filter(({ method, path }) => method === "post" && path.includes(":id"))) {
      expect([route.path, (await send(colleague.token, route, "", { live: true })).status]).toEqual([route.path, 403]);
    }
  });
});

it("no internal request has a route", () => {
  expect(ROUTES.filter(({ path }) => levelOf(path) === "internal")).toEqual([]);
});
