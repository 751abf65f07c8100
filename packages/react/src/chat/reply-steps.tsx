import { isServiceAddress, type Json, printPlan, type Reply, type Run, type Step, valueAt } from "@weir/core";
import { type ReactNode, useState } from "react";
import { Badge } from "../ui/badge.tsx";
import { duration, preview, titleOf, usd } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/states.tsx";
import { useChatContext } from "./chat-context.ts";

/** "How I got this": each query and call of a turn in words, and for a developer its SQL or plan, time and cost. */
export function ReplySteps({ reply: { runs, citations, error, usage } }: { readonly reply: Reply }): ReactNode {
  const { seesInternals } = useChatContext();
  const [isOpen, setOpen] = useState(false);
  const shown = seesInternals ? runs : runs.filter((run) => !run.error);
  if (shown.length + citations.length === 0 && !(seesInternals && error)) return null;
  return (
    <>
      <button type="button" className="disclosure" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        How I got this <Icon name="next" />
      </button>
      {isOpen && (
        <div className="stack steps small">
          <ol className="stack">
            {shown.map((run) => (
              <li key={run.id}>
                <div className="stack tight">
                  <p>
                    {inWords(run)} {run.error && <Badge tone="bad">failed</Badge>}
                  </p>
                  {seesInternals && <pre>{sourceOf(run)}</pre>}
                  <Problem error={run.error} />
                </div>
              </li>
            ))}
            {citations.length > 0 && <li>Searched the documents, and used the passages above.</li>}
          </ol>
          {seesInternals && runs.length === 0 && <Problem error={error} />}
          {seesInternals && <p className="muted">{`${duration(usage.latencyMs)} · ${usd(usage.costUsd)}`}</p>}
        </div>
      )}
    </>
  );
}

const stepsOf = ({ plan }: Run): Step[] => Object.values(plan?.steps ?? {});

function inWords(run: Run): string {
  const steps = stepsOf(run).filter(({ agent = "" }) => !isServiceAddress(agent));
  if (steps.length > 0) return steps.map(callInWords).join(" ");
  const tables = (valueAt(run.outputs, ["tables"]) ?? []) as string[];
  const names = tables.map((table) => titleOf(table.slice(table.indexOf(".") + 1)).toLowerCase());
  return `Looked it up in ${new Intl.ListFormat("en").format(names) || "the data"}.`;
}

function callInWords({ agent, capability, inputs = {} }: Step): string {
  const given = Object.entries(inputs).flatMap(([port, binding]) =>
    "value" in binding ? `${titleOf(port).toLowerCase()} ${preview(binding.value, 60)}` : [],
  );
  return `Used "${titleOf(agent ?? capability ?? "a step")}"${given.length > 0 ? `, with ${given.join(", ")}` : ""}.`;
}

/** A query's SQL with its parameters, or else the plan. */
function sourceOf(run: Run): string {
  const written = stepsOf(run)[0]?.inputs as Json | undefined;
  const sql = valueAt(run.outputs, ["sql", "text"]) ?? valueAt(written, ["sql", "value"]);
  if (typeof sql !== "string") return run.plan ? printPlan(run.plan) : run.id;
  const parameters = valueAt(run.outputs, ["sql", "parameters"]) ?? valueAt(written, ["parameters", "value"]);
  const values = Object.entries(parameters ?? {}).map(([name, value]) => `-- $${name} = ${JSON.stringify(value)}`);
  return [sql, ...values].join("\n");
}
