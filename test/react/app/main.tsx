/** An app that has the ready panel, and a chat of its own on the hook. */
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ChatPanel, useChat } from "weir/react";

const given = new URLSearchParams(location.search);
const gateway = { url: given.get("gateway") ?? "", token: given.get("token") ?? "" };

function OwnChat({ session }: { session: string }) {
  const { entries, send, view } = useChat({ url: gateway.url, token: () => gateway.token, session });
  return (
    <section aria-label="Own chat">
      {entries.map((entry) => entry.kind === "reply" && <p key={entry.key}>{entry.reply.text}</p>)}
      <button type="button" disabled={!view} onClick={() => send("Hello")}>
        Greet
      </button>
    </section>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <h1>A shop</h1>
    <OwnChat session={given.get("session") ?? ""} />
    <ChatPanel {...gateway} application="desk" style={{ maxWidth: 420, height: 620, border: "1px solid gray" }} />
  </StrictMode>,
);
