import type { Logger } from "@weir/agent";

/** Lines on stderr, so that stdout holds only a command's result. */
export const stderrLogger: Logger = {
  info: (message, fields) => write(message, fields),
  warn: (message, fields) => write(`warning: ${message}`, fields),
};

function write(message: string, fields: Readonly<Record<string, unknown>> | undefined): void {
  process.stderr.write(`${message}${fields ? ` ${JSON.stringify(fields)}` : ""}\n`);
}

/** One JSON object to a line, for a log collector. */
export const jsonLogger: Logger = {
  info: (message, fields) => writeJson("info", message, fields),
  warn: (message, fields) => writeJson("warn", message, fields),
};

function writeJson(level: string, message: string, fields: Readonly<Record<string, unknown>> | undefined): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })}\n`);
}

export function redacting(logger: Logger, redact: (text: string) => string): Logger {
  return {
    info: (message, fields) => logger.info(redact(message), fields),
    warn: (message, fields) => logger.warn(redact(message), fields),
  };
}
