import type { Weir } from "@weir/weir/create-weir.ts";
import type { Settings } from "@weir/weir/settings/index.ts";
import type { Command } from "commander";

export interface ProgressBar {
  update(progress: { readonly done: number; readonly total?: number; readonly label?: string }): void;
  close(): void;
}

/** What a command needs from the CLI. A command throws `WeirError` to fail; the code `usage` exits with 2. */
export interface CommandKit {
  /** Whether `--json` was given. */
  readonly json: boolean;
  settings(): Promise<Settings>;
  /**
   * The project's Weir: opened here, or reached through the process that owns it. The CLI closes it. Opened here, it
   * runs no agent unless the command is declared with `runsWork`.
   */
  weir(): Promise<Weir>;
  /** An embedded Weir with the same models, on an empty folder that is deleted when `work` ends. For evaluations. */
  withScratchWeir<T>(work: (weir: Weir) => Promise<T>, options?: ScratchOptions): Promise<T>;
  /** Prints `value` as JSON under `--json`, and otherwise the text. Control characters in the text are escaped. */
  print(value: unknown, text: () => string): void;
  /** Aligned columns, for `print`. */
  table(columns: readonly string[], rows: readonly (readonly unknown[])[]): string;
  /** Drawn on stderr, where that is a terminal. */
  progress(title: string): ProgressBar;
  /** Reads a YAML or JSON file however it was saved, or throws naming the file, the place and the cause. */
  readDataFile(path: string): Promise<unknown>;
  /** Reads a JSON Lines file. A malformed line is named. */
  readJsonLines(path: string): Promise<unknown[]>;
}

export type ScratchOptions = Pick<import("@weir/weir/create-weir.ts").WeirOptions, "agents" | "strategy">;

/** Each file in `commands/` exports one. Keep its imports light, and load the rest inside the action. */
export type AddCommands = (parent: Command, kit: CommandKit) => void;
