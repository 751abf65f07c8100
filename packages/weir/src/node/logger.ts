import type { Logger } from "@weir/agent";

/** Lines on stderr, so that stdout holds only a command's result. */
export const stderrLogger: Logger = {
  info: (message, fields) => write(message, fields),
  warn: (message, fields) => write(`warning: ${message}`, fields),
};

function write(message: string, fields: Readonly<Record<string, unknown>> | undefined): void {
  process.stderr.write(`${message}${fields ? ` ${JSON.stringify(fields)}` : ""}\n`);
}

export function redacting(logger: Logger, redact: (text: string) => string): Logger {
  return {
    info: (message, fields) => logger.info(redact(message), fields),
    warn: (message, fields) => logger.warn(redact(message), fields),
  };
}
