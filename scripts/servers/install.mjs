import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
export const LOG_CHARACTERS_SHOWN = 3000;

const CACHE =
  process.env.WEIR_TEST_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "weir-test-servers");

/**
 * Runs a program to its end, and gives what it printed.
 * @param {string[]} command
 * @param {import("node:child_process").ExecFileOptions} [options]
 * @returns {Promise<string>}
 */
export async function run([program, ...args], options = {}) {
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: MAX_OUTPUT_BYTES, ...options })).stdout;
  } catch (cause) {
    const output = `${cause.stdout}${cause.stderr}`.slice(-LOG_CHARACTERS_SHOWN);
    const why = cause.code === "ENOENT" ? "is not installed, or not on the PATH" : `failed:\n${output}`;
    throw new Error(`${program} ${why}`, { cause });
  }
}

/**
 * Fills a folder of the cache once. An install that was cut short starts again.
 * @param {string} name
 * @param {(dir: string) => Promise<unknown>} fill
 */
export async function cached(name, fill, cache = CACHE) {
  const dir = join(cache, name.replace(/[^\w.]+/g, "-"));
  const marker = `${dir}.installed`;
  if (existsSync(marker)) return dir;
  console.error(`Installing ${name} in ${dir}`);
  await rm(dir, { recursive: true, force: true });
  await mkdir(cache, { recursive: true });
  await fill(dir);
  await writeFile(marker, "");
  return dir;
}

/** micromamba locks its own cache, so its installs take turns. */
let lastCondaInstall = Promise.resolve();

/**
 * @param {string} spec
 * @param {string} [cache]
 */
export function fromCondaForge(spec, cache) {
  const install = (dir) =>
    run(["micromamba", "create", "-y", "-p", dir, "--override-channels", "-c", "conda-forge", spec]);
  const installed = lastCondaInstall.then(() => cached(spec, install, cache));
  lastCondaInstall = installed.catch(() => {});
  return installed;
}

/** @param {string[]} coordinates Each is `GROUP:ARTIFACT:VERSION`. The jars go to `libs`. */
export function fromMaven(coordinates) {
  const element = (coordinate) => {
    const [group, artifact, version] = coordinate.split(":");
    return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  };
  const dependencies = coordinates.map((coordinate) => `<dependency>${element(coordinate)}</dependency>`).join("");
  const pom = `<project><modelVersion>4.0.0</modelVersion>${element("weir:server:1")}<dependencies>${dependencies}</dependencies></project>`;
  return cached(coordinates[0], async (dir) => {
    await mkdir(dir);
    await writeFile(join(dir, "pom.xml"), pom);
    const copy = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=libs"];
    // A repository for each install, since Maven's is not safe for two at once.
    await run(["mvn", "-B", "-q", "-Dmaven.repo.local=repository", ...copy], { cwd: dir });
    await rm(join(dir, "repository"), { recursive: true });
  });
}

/** @param {string[]} requirements */
export function fromPypi(...requirements) {
  return cached(requirements[0], async (dir) => {
    await run(["python3", "-m", "venv", dir]);
    await run([join(dir, "bin/pip"), "install", "--quiet", "--no-compile", ...requirements]);
  });
}

/**
 * Unpacks Debian packages, and whatever they need that the system lacks, without installing them in the system.
 * @param {string[]} names
 */
export function fromDebian(names) {
  return cached(names[0], async (dir) => {
    const state = ["-o", `Dir::State::Lists=${dir}/lists`, "-o", `Dir::Cache=${dir}/lists`];
    await mkdir(join(dir, "lists/partial"), { recursive: true });
    await run(["apt-get", ...state, "update"]);
    const plan = await run(["apt-get", ...state, "install", "--simulate", "--no-install-recommends", ...names]);
    const missing = [...plan.matchAll(/^Inst (\S+)/gm)].map((match) => match[1]);
    await run(["apt-get", ...state, "download", ...new Set([...names, ...missing])], { cwd: dir });
    for (const file of await readdir(dir)) {
      if (file.endsWith(".deb")) await run(["dpkg-deb", "--extract", file, "."], { cwd: dir });
      if (file.endsWith(".deb") || file === "lists") await rm(join(dir, file), { recursive: true });
    }
  });
}
