import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { buildReact } from "../../scripts/setup.mjs";
import { hasBrowser, say, see } from "../console/browser.ts";
import { findChromium, launchChromium } from "../console/chromium.ts";
import { Deployment } from "../support/deployment.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { type Block, blocksOf, ROOT } from "./samples.ts";

const [broker, mongodb] = await Promise.all([testServer("kafka"), testServer("mongodb")]);
/** A packed file or a git URL, to install as the tutorial does. Without it, the project links to this checkout's build. */
const SOURCE = process.env.WEIR_TEST_TUTORIAL_SOURCE;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** A reader's project folder, and the terminals that are open in it. */
class Project {
  readonly folder = scratchFolder();
  readonly env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(?:WEIR_|npm_(?:package|lifecycle|config_local))/.test(name)),
    ),
    WEIR_EMBEDDING: SOURCE ? "on" : "off",
  };

  /** Stands in for `npm install`, with links to this checkout. */
  linkPackages() {
    const modules = join(this.folder, "node_modules");
    mkdirSync(join(modules, ".bin"), { recursive: true });
    symlinkSync(ROOT, join(modules, "weir"));
    for (const name of ["react", "react-dom"]) symlinkSync(join(ROOT, "node_modules", name), join(modules, name));
    for (const [name, path] of Object.entries({ weir: "dist/cli.js", vite: "node_modules/vite/bin/vite.js" }))
      writeFileSync(join(modules, ".bin", name), `#!/bin/sh\nexec node "${join(ROOT, path)}" "$@"\n`, { mode: 0o755 });
  }

  /** Each script has its own process group, so that `stop` reaches it as Ctrl-C would. */
  start(script, input = "") {
    const child = spawn("bash", ["-ec", script], { cwd: this.folder, env: this.env, detached: true });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (printed[name] += text));
    child.stdin.end(input);
    const exited = once(child, "close").then(([code]) => code);
    async function stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGINT");
      await exited;
    }
    onTestFinished(stop);
    return { printed, exited, stop };
  }

  /** Runs a script. In `transcript`, a line that starts with `>` is typed, and any other must be printed, in order. */
  async run(script, transcript = "") {
    const lines = transcript.split("\n").filter(Boolean);
    const typed = lines.flatMap((line) => (line.startsWith("> ") ? `${line.slice(2)}\n` : []));
    const { printed, exited } = this.start(script, typed.join(""));
    expect(await exited, `${script}\n${printed.stderr}`).toBe(0);
    let rest = printed.stdout;
    for (const line of lines.filter((one) => !one.startsWith("> "))) {
      expect(rest, script).toContain(line);
      rest = rest.slice(rest.indexOf(line) + line.length);
    }
    return printed.stdout;
  }

  /** Starts a server, and waits until it prints its address. */
  async serve(script) {
    const { printed, exited, stop } = this.start(script);
    const isUp = expect.poll(() => printed.stdout, { timeout: 100_000 }).toContain("http://");
    await Promise.race([isUp, exited.then(() => Promise.reject(new Error(printed.stderr)))]);
    return stop;
  }
}

async function chatInBrowser(url, transcript) {
  const page = await closedAfterTest(await launchChromium(findChromium())).newPage();
  page.setDefaultTimeout(100_000);
  await page.goto(url);
  for (const line of transcript.trim().split("\n"))
    await (line.startsWith("> ") ? say(page, line.slice(2)) : see(page, line));
  await page.close();
}

/** The tutorial's blocks, with its ports and servers replaced by this test's. */
function withAddresses(blocks: Block[], replacements: Record<string, string>): Block[] {
  const pattern = new RegExp(Object.keys(replacements).join("|"), "g");
  return blocks.map((block) => ({ ...block, code: block.code.replace(pattern, (text) => replacements[text]) }));
}

it("the tutorial works as it is written, but for the step that needs a key", { timeout: 1_200_000 }, async () => {
  const cluster = broker && mongodb && closedAfterTest(new Deployment({ broker, mongodb }));
  const project = new Project();
  if (!SOURCE) await buildReact().then(() => project.linkPackages());
  const webPort = await freePort();
  project.env.WEIR_PORT = await freePort();
  const blocks = withAddresses(blocksOf("docs/tutorial.md"), {
    8080: await freePort(),
    5173: webPort,
    7411: project.env.WEIR_PORT,
    "127.0.0.1:9092": broker,
    "PREFIX=shop": `PREFIX=${cluster?.name}`,
    "mongodb://127.0.0.1:27017/shop": cluster?.settings.mongodb.url,
    SOURCE,
  });

  const stops = new Map();
  let printed = "";
  for (const [at, { language, note, code }] of blocks.entries()) {
    const [kind, file] = note.split("=");
    if (kind === "cluster" && !cluster) break;
    if (file) {
      mkdirSync(dirname(join(project.folder, file)), { recursive: true });
      (kind === "append" ? appendFileSync : writeFileSync)(join(project.folder, file), code);
    } else if (kind === "background") stops.set(code.trim(), await project.serve(code));
    else if (kind === "browser" && hasBrowser) await chatInBrowser(`http://127.0.0.1:${webPort}`, code);
    else if (kind === "cluster") {
      await stops.get("npx weir up")();
      await project.run(code);
      for (const [, name, value] of code.matchAll(/(WEIR_\w+)=(\S+)/g)) project.env[name] = value;
    } else if (language === "sh" && (!kind || (kind === "install" && SOURCE))) {
      const transcript = blocks[at + 1]?.language === "text" ? blocks[at + 1].code : "";
      printed = await project.run(code.replace(/\bID\b/, printed.split(" ")[0]), transcript);
    }
  }
  expect(await project.run("npx weir audit --agent refund-order")).toMatch(/"amount":200.*\bdone\b/);
});

it("the README's conversation is what the support example says", async () => {
  const project = new Project();
  project.linkPackages();
  const { code } = blocksOf("README.md").find(({ language }) => language === "text");
  await project.run("npx weir init --example support && npx weir chat --app support", code);
});
