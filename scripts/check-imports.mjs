/** Checks that imports point one way: cli -> eval -> weir -> services -> the other packages -> core. No files may import each other, even for types. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

/** The packages that run in a browser, or that must stay free of I/O. */
const WITHOUT_NODE = new Set(["core", "messages", "client", "react", "console"]);
/** These are bundled for the browser, so their libraries are needed only to build them. */
const BUNDLED = new Set(["react", "console"]);

/** The packages that wire the services together, or that drive the whole. */
const TOP = new Set(["weir", "eval", "cli"]);

/** It hands Weir itself to the modules of a user that Weir loads. */
const IMPORTS_ITS_OWN_PACKAGE = "provided-modules.ts";

const partOf = (name) => name.split("/")[1];

/**
 * Why a part may not import a name, if it may not.
 * @param {string} part a package's or a service's name, or "examples"
 * @param {string} name a bare specifier
 * @param {{ services: Set<string>, dependencies: Set<string> }} project
 */
export function objection(part, name, { services, dependencies }) {
  const isPublic = name === "weir" || name.startsWith("weir/");
  if (isBuiltin(name)) return WITHOUT_NODE.has(part) ? `${part} must not use Node's modules` : undefined;
  if (part === "examples") return isPublic ? undefined : "an example uses only the public API";
  if (BUNDLED.has(part) && name.startsWith("@weir/") && !WITHOUT_NODE.has(partOf(name)))
    return `${part} uses only the packages that run in a browser`;
  if (part === "core")
    return ["zod", "lru-cache"].includes(name) ? undefined : "core imports nothing but zod and lru-cache";
  if (isPublic) return "only an example imports the public API";
  if (name.startsWith("@weir/")) {
    const isAbove = TOP.has(partOf(name)) || services.has(partOf(name));
    return isAbove && !TOP.has(part) ? `only ${[...TOP].join(", ")} import a service or each other` : undefined;
  }
  const dependency = name
    .split("/")
    .slice(0, name.startsWith("@") ? 2 : 1)
    .join("/");
  return dependencies.has(dependency) ? undefined : "it is not among the dependencies in package.json";
}

/** A chain of imports that leads back to its start, if there is one. */
export function cycleIn(edges, path = [], cleared = new Set()) {
  for (const next of path.length === 0 ? edges.keys() : (edges.get(path.at(-1)) ?? [])) {
    if (cleared.has(next)) continue;
    if (path.includes(next)) return [...path.slice(path.indexOf(next)), next];
    const cycle = cycleIn(edges, [...path, next], cleared);
    if (cycle) return cycle;
    cleared.add(next);
  }
  return undefined;
}

function check(root) {
  const manifestOf = (folder) =>
    existsSync(join(folder, "package.json")) ? JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) : {};
  const { dependencies, peerDependencies, devDependencies } = manifestOf(root);
  const services = new Set(readdirSync(join(root, "services")));
  const parts = ["packages", "services"].flatMap((group) =>
    readdirSync(join(root, group)).map((name) => [name, join(root, group, name, "src")]),
  );
  const problems = [];
  const edges = new Map();
  const link = (from, to) => edges.set(from, (edges.get(from) ?? new Set()).add(to));
  for (const [part, folder] of [...parts, ["examples", join(root, "examples")]]) {
    const own = BUNDLED.has(part) ? devDependencies : {};
    const project = { services, dependencies: new Set(Object.keys({ ...dependencies, ...peerDependencies, ...own })) };
    const files = readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.tsx?$/.test(file));
    for (const file of files.map((name) => join(folder, name))) {
      for (const { fileName: name } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
        const escapes = !resolve(dirname(file), name).startsWith(folder) && !name.endsWith("package.json");
        const why = name.startsWith(".") ? escapes && "use the other package's name" : objection(part, name, project);
        if (why) problems.push(`${relative(root, file)} imports "${name}": ${why}`);
        if (name.startsWith("@weir/")) link(part, partOf(name));
        else if (name.startsWith(".") && !file.endsWith(IMPORTS_ITS_OWN_PACKAGE))
          link(relative(root, file), relative(root, resolve(dirname(file), name)));
      }
    }
  }
  const cycle = cycleIn(edges);
  return cycle ? [...problems, `These import each other: ${cycle.join(" -> ")}`] : problems;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const problems = check(fileURLToPath(new URL("..", import.meta.url)));
  console.log(problems.join("\n") || "Imports point one way.");
  process.exitCode = problems.length > 0 ? 1 : 0;
}
