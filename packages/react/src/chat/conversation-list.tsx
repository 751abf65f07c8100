import type { WeirClient } from "@weir/client";
import { MAX_TITLE_LENGTH } from "@weir/core";
import type { SessionQuery, SessionSummary } from "@weir/messages";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../forms/schema-form.tsx";
import { ConfirmButton } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { moment } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { deleteDrafts } from "../ui/use-draft.ts";
import { conversationsChanged, useConversations } from "./use-conversations.ts";

const PAGE_SIZE = 30;

interface ConversationListProps {
  readonly weir: WeirClient;
  readonly query?: Pick<SessionQuery, "user" | "application">;
  /** The link or button that opens a conversation. */
  link(conversation: SessionSummary): ReactNode;
  /** Facts to show before its date. */
  about?(conversation: SessionSummary): readonly (string | undefined)[];
  mayChange(conversation: SessionSummary): boolean;
  onDeleted?(id: string): void;
}

/** Conversations to search, open, rename and delete. */
export function ConversationList({ weir, query, link, about, mayChange, onDeleted }: ConversationListProps): ReactNode {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const conversations = useConversations(weir, { ...query, search: search || undefined, limit: limit + 1 });
  const row = (conversation: SessionSummary): ReactNode => (
    <li key={conversation.id} className="row">
      <Icon name={conversation.parent ? "fork" : "chat"} />
      <div className="grow">
        <div className="clip">{link(conversation)}</div>
        <p className="muted small clip">
          {[conversation.parent && "Fork", ...(about?.(conversation) ?? []), moment(conversation.createdAt)]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {mayChange(conversation) && <ConversationActions weir={weir} {...conversation} onDeleted={onDeleted} />}
    </li>
  );
  return (
    <div className="stack conversations">
      <SearchBox label="Search conversations" onSearch={setSearch} />
      <Loaded query={conversations}>
        {(found) => (
          <>
            {found.length === 0 && <Empty icon="search" title={search ? "No match" : "No conversations yet"} />}
            <ul className="plain divided" aria-label="Conversations">
              {found.slice(0, limit).map(row)}
            </ul>
            {found.length > limit && (
              <button type="button" onClick={() => setLimit(limit * 2)}>
                Show older
              </button>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

interface ConversationActionsProps extends Pick<SessionSummary, "id" | "title"> {
  readonly weir: WeirClient;
  onDeleted?(id: string): void;
}

export function ConversationActions({ weir, id, title, onDeleted }: ConversationActionsProps): ReactNode {
  const name = title === undefined ? "this conversation" : `"${title}"`;
  const rename = async (typed: string): Promise<void> => {
    await (await weir.sessions.open(id)).rename(typed);
    conversationsChanged();
  };
  const remove = async (): Promise<void> => {
    await weir.sessions.delete(id);
    deleteDrafts(`${id}.`);
    onDeleted?.(id);
    conversationsChanged();
  };
  return (
    <>
      <DialogButton label={`Rename ${name}`} title="Rename the conversation" icon="edit" look="icon">
        {(close) => (
          <SchemaForm
            schema={{ type: "string", title: "Title", maxLength: MAX_TITLE_LENGTH }}
            value={title}
            submit="Rename"
            onSubmit={(typed) => rename(String(typed)).then(close)}
          />
        )}
      </DialogButton>
      <ConfirmButton
        label="Delete"
        opener={{ label: `Delete ${name}`, title: "Delete the conversation?", icon: "trash", look: "icon" }}
        question={`This deletes ${name} for good, and stops whatever it still waits for. Actions that were carried out stay done. A fork of it is a separate conversation, and stays.`}
        act={remove}
      />
    </>
  );
}
