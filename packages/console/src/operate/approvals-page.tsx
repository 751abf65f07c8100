import type { Approval } from "@weir/messages";
import { count, Empty, Loaded } from "@weir/react";
import { type ReactNode, useState } from "react";
import { href } from "../shell/route.ts";
import { PageHeader, Tabs } from "../ui/layout.tsx";
import { ApprovalCard } from "./approval-card.tsx";
import { ApprovalHistory } from "./approval-history.tsx";
import { useApprovals } from "./use-approvals.ts";

const CARDS_PER_PAGE = 50;

export default function ApprovalsPage({ tab }: { readonly tab?: string }): ReactNode {
  const approvals = useApprovals();
  const isHistory = tab === "history";
  const tabs = [
    { label: "Waiting", href: href("approvals"), current: !isHistory },
    { label: "History", href: href("approvals", "history"), current: isHistory },
  ];
  return (
    <>
      <PageHeader title="Approvals" about="Actions that policy holds until a person decides">
        <Tabs label="Approvals" tabs={tabs} />
      </PageHeader>
      <div className={isHistory ? "page records" : "page"}>
        {isHistory ? <ApprovalHistory /> : <Loaded query={approvals}>{(open) => <Inbox open={open} />}</Loaded>}
      </div>
    </>
  );
}

/** While the page is open no card leaves or moves, and new ones come at the end. */
function Inbox({ open }: { readonly open: readonly Approval[] }): ReactNode {
  const [cards, setCards] = useState(open);
  const [shown, setShown] = useState(CARDS_PER_PAGE);
  const [known, waiting] = [new Set(cards.map(({ id }) => id)), new Set(open.map(({ id }) => id))];
  const arrived = open.filter(({ id }) => !known.has(id));
  if (arrived.length > 0) setCards([...cards, ...arrived]);
  if (cards.length === 0) {
    return (
      <Empty icon="shield" title="Nothing waits for you">
        An action appears here when a rule asks about it, or when untrusted data would steer a write.
      </Empty>
    );
  }
  return (
    <>
      {cards.slice(0, shown).map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} isOpen={waiting.has(approval.id)} />
      ))}
      {cards.length > shown && (
        <button type="button" onClick={() => setShown(shown + CARDS_PER_PAGE)}>
          Show more <span className="muted">{`${count(shown)} of ${count(cards.length)}`}</span>
        </button>
      )}
    </>
  );
}
