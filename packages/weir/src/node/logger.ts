import type { Logger } from "@weir/agent";

type Format = (level: keyof Logger, ...line: Parameters<Logger["info"]>) => string;

/** Logs go to stderr, so that stdout holds only a command's result. */
const loggerOf = (format: Format): Logger => ({
  info: (message, fields) => void process.stderr.write(`${format("info", message, fields)}\n`),
  warn: (message, fields) => void process.stderr.write(`${format("warn", message, fields)}\n`),
});

export const stderrLogger = loggerOf(
  (level, message, fields) =>
    `${level === "warn" ? "warning: " : ""}${message}${fields ? ` ${JSON.stringify(fields)}` : ""}`,
);

/** One JSON object to a line, for a log collector. */
export const jsonLogger = loggerOf((level, message, fields) =>
  JSON.stringify({ time: new Date().toISOString(), level, message, ...fields }),
);

export function redacting(logger: Logger, redact: (text: string) => string): Logger {
  return {
    info: (message, fields) => logger.info(redact(message), fields),
    warn: (message, fields) => logger.warn(redact(message), fields),
  };
}
