import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { testTool } from "../support/servers.ts";
import { run } from "./programs.ts";

const [program, baseFiles] = [testTool("buildah"), testTool("base-image")];
const BUILD_TIMEOUT_MS = 900_000;

describe.skipIf(!program || !baseFiles)("the image", { timeout: BUILD_TIMEOUT_MS }, () => {
  let dir: string;
  let container: string;

  async function buildah(...args: string[]) {
    const storage = ["--root", join(dir, "root"), "--runroot", join(dir, "run"), "--storage-driver", "vfs"];
    return (await run(program, [...storage, ...args], { BUILDAH_ISOLATION: "chroot", TMPDIR: dir })).trim();
  }
  const policy = () => ["--signature-policy", join(dir, "policy.json")];
  const build = (...args: string[]) => buildah("bud", ...policy(), "--pull-never", ...args);
  const start = (image: string) => buildah("from", ...policy(), "--pull-never", image);
  const inside = (...command: string[]) => buildah("run", "--env", "HF_HUB_OFFLINE=1", container, "--", ...command);

  /** A local base, which trusts whatever CA this machine needs to reach the npm registry. */
  async function makeBase() {
    const base = await start("scratch");
    await buildah("add", base, baseFiles, "/");
    await buildah("config", "--env", "PATH=/usr/local/bin:/usr/bin:/bin", base);
    if (existsSync(process.env.NODE_EXTRA_CA_CERTS ?? "")) {
      await buildah("add", base, process.env.NODE_EXTRA_CA_CERTS, "/etc/extra-ca.pem");
      await buildah("config", "--env", "NODE_EXTRA_CA_CERTS=/etc/extra-ca.pem", base);
    }
    await buildah("commit", ...policy(), "--rm", base, "base");
  }

  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "weir-image-"));
    writeFileSync(join(dir, "policy.json"), JSON.stringify({ default: [{ type: "insecureAcceptAnything" }] }));
    await makeBase();
    await build("--build-arg", "BASE=localhost/base", "-f", "deploy/Dockerfile", "-t", "weir", ".");
    container = await start("localhost/weir");
  }, BUILD_TIMEOUT_MS);

  afterAll(() => rm(dir, { recursive: true, force: true }), BUILD_TIMEOUT_MS);

  it("runs weir --version on Node 24, as a user who is not root and cannot change Weir", async () => {
    expect(await inside("weir", "--version")).toBe(version);
    expect(await inside("sh", "-c", "id -u; node --version")).toMatch(/^10001\nv24\./);
    await expect(inside("touch", "/opt/weir/dist/cli.js")).rejects.toThrow(/Permission denied/);
  });

  it("holds the embedding model, and answers the running example with downloads forbidden", async () => {
    const { findings } = JSON.parse(await inside("weir", "doctor", "--json"));
    expect(findings).toContainEqual({
      check: "embedding model",
      status: "ok",
      message: expect.stringContaining("384"),
    });
    expect(await inside("weir", "demo")).toMatch(/Data Scientist.*Mountain View/);
  });

  it("is the base of a team's image, whose agent runs", async () => {
    await build("--build-arg", "WEIR=localhost/weir", "-t", "team", "deploy/agent-factory");
    container = await start("localhost/team");
    const plan = { steps: { a: { agent: "word-counter", inputs: { text: { value: "one two three" } } } } };
    const script = 'echo "$1" > /tmp/plan.json && weir run /tmp/plan.json --json';
    const printed = await inside(
      "sh",
      "-c",
      script,
      "sh",
      JSON.stringify({ ...plan, outputs: { n: { from: "a.words" } } }),
    );
    expect(JSON.parse(printed)).toMatchObject({ status: "done", outputs: { n: 3 } });
  });
});
