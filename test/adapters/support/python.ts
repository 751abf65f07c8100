import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { skipBecause } from "../../support/skip.ts";

const run = promisify(execFile);
const venv = join(homedir(), ".cache/weir/test-python");

/** A Python that has the example's requirements, installed once into a cached venv. */
export async function pythonWithGrpc(requirements: string): Promise<string | undefined> {
  const python = join(venv, "bin/python");
  try {
    await run(python, ["-c", "import grpc, grpc_tools"]).catch(async () => {
      await run("python3", ["-m", "venv", venv]);
      await run(python, ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", "-r", requirements]);
    });
    return python;
  } catch (error) {
    return skipBecause(`Python 3.10 or later with grpcio could not be set up: ${error.message}`);
  }
}
