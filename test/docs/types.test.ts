import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { ROOT, type Sample, samples } from "./samples.ts";

/** What a fragment may use without saying where it came from. */
const GIVEN = {
  weir: 'import("weir").Weir',
  session: 'import("weir").Session',
  ctx: 'import("weir").Context',
  ...Object.fromEntries(
    ["createWeir", "defineAgent", "importAgents", "z"].map((name) => [name, `typeof import("weir").${name}`]),
  ),
};
/** "Cannot find name", in its three forms. In a fragment, such a name stands for something of the reader's. */
const UNKNOWN_NAME = new Set([2304, 2552, 18004]);

function asModule({ code, isProgram }: Sample): string {
  const isDeclared = (name) => new RegExp(`^(?:const ${name}\\b|import .*\\b${name}\\b.* from)`, "m").test(code);
  const given = Object.entries(isProgram ? {} : GIVEN).filter(([name]) => !isDeclared(name));
  return [code, ...given.map(([name, type]) => `declare const ${name}: ${type};`), "export {};"].join("\n");
}

function faultsIn(all: readonly Sample[]): string[] {
  const files = new Map(all.map((sample, at) => [join(ROOT, `sample-${at}.tsx`), sample]));
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { lib, paths } = config.compilerOptions;
  const compilerOptions = {
    ...config.compilerOptions,
    jsx: "react-jsx",
    lib: [...lib, "DOM"],
    paths: {
      ...paths,
      "weir/client": ["./packages/weir/src/client.ts"],
      "weir/react": ["./packages/react/src/public.ts"],
    },
  };
  const { options } = ts.parseJsonConfigFileContent({ compilerOptions, include: [] }, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (files.has(path) ? asModule(files.get(path)) : ts.sys.readFile(path));
  const program = ts.createProgram([...files.keys()], options, host);
  return [...files].flatMap(([path, { place, isProgram }]) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
      .filter(({ code }) => isProgram || !UNKNOWN_NAME.has(code))
      .map(({ messageText }) => `${place}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
  });
}

it("every TypeScript sample in the docs fits the public types", () => {
  const planted = { place: "planted", code: "await session.post({ valeu: 1 });", isProgram: false };
  expect(samples().length).toBeGreaterThan(10);
  expect(faultsIn([...samples(), planted])).toEqual([expect.stringMatching(/^planted: .*valeu/)]);
});
