import type { Command } from "commander";

type Condition = (command: Command) => boolean;

const conditions = new WeakMap<Command, Condition>();

/**
 * Declares that a command's job is to run work, always or on a condition. Where it opens the data folder itself, it
 * then hosts the project's agents and resumes what was open. Any other command only answers its own requests.
 */
export function runsWork(command: Command, when: Condition = () => true): Command {
  conditions.set(command, when);
  return command;
}

export const isRunningWork = (command: Command): boolean => conditions.get(command)?.(command) ?? false;
