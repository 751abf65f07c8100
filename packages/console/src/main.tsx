import "./shell/prepare-browser.ts";
import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { InvalidateContext, ignoreSecondClick } from "@weir/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app.tsx";
import { queries } from "./shell/client.ts";

const invalidate = (key: string): void => void queries.invalidateQueries({ queryKey: [key] });

addEventListener("click", ignoreSecondClick, { capture: true });

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <InvalidateContext value={invalidate}>
        <App />
      </InvalidateContext>
    </QueryClientProvider>
  </StrictMode>,
);
