import { useQuery } from "@tanstack/react-query";
import type { UnansweredQuestion } from "@weir/messages";
import { ActionButton, Badge, Empty, Loaded, Loading, moment, plural } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { AskOutcome, useAsk } from "./ask-data.tsx";
import { TeachButton } from "./teach.tsx";

/** The list is loaded once for each visit, so that no card moves while someone works on it. */
export function Unanswered(): ReactNode {
  const listed = useQuery({
    queryKey: ["unanswered"],
    queryFn: () => weir.plans.unanswered(),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={listed}>
      {(questions) =>
        questions.length === 0 ? (
          <Empty icon="check" title="Nothing went unanswered">
            A question is listed here for 30 days when the assistant declines it, or when its answer is voted down.
          </Empty>
        ) : (
          <ul className="plain stack" aria-label="Unanswered questions">
            {questions.map((entry) => (
              <QuestionCard key={entry.question} entry={entry} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function QuestionCard({ entry }: { readonly entry: UnansweredQuestion }): ReactNode {
  const { question, declined, votedDown, unplaced, at, session, sources } = entry;
  const [isDismissed, setDismissed] = useState(false);
  // It is safe to rerun another user's question, since a query only reads.
  const asking = useAsk(sources);
  const ask = (): void => asking.start(question);
  const dismiss = async (): Promise<void> => {
    if (!isDismissed) await weir.plans.dismiss({ question });
    setDismissed(true);
  };
  return (
    <li className="card stack">
      <div className="stack tight">
        <h2 className="lines">{question}</h2>
        <div className="row wrap small">
          {declined > 0 && <Badge tone="warn">declined {plural(declined, "time")}</Badge>}
          {votedDown > 0 && <Badge tone="bad">voted down {plural(votedDown, "time")}</Badge>}
          <a href={href("sessions", session)}>Last on {moment(at)}</a>
        </div>
      </div>
      <div className="row wrap">
        <TeachButton word={unplaced[0]} question={question} among={sources} onTaught={ask} />
        <button type="button" onClick={ask}>
          Ask again
        </button>
        <ActionButton
          label={isDismissed ? "Taken off the list" : "Take off the list"}
          icon={isDismissed ? "check" : undefined}
          act={dismiss}
        />
      </div>
      {asking.isPending ? (
        <Loading label="Asking" />
      ) : (
        <AskOutcome asking={asking} sources={sources} onAsk={asking.start} />
      )}
    </li>
  );
}
