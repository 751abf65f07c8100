import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { buttonLook } from "./button-look.ts";
import { Icon, type IconName } from "./icon.tsx";

interface DialogProps {
  readonly title: string;
  readonly children: ReactNode;
  /** Whether the dialog is shown. A closed dialog stays mounted, so its fields keep their values. */
  readonly isOpen?: boolean;
  /** `hasUnsent`: one of its forms has been typed in since it was last sent. */
  onClose(hasUnsent: boolean): void;
}

/** The browser's own modal, which holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, children, isOpen = true, onClose }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    if (!isOpen) return;
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }, [isOpen]);
  return (
    <dialog
      ref={element}
      aria-labelledby={heading}
      onClose={({ target, currentTarget }) =>
        target === currentTarget && onClose(currentTarget.querySelector("[data-unsent]") !== null)
      }
    >
      <div className="row">
        <h2 id={heading} className="grow">
          {title}
        </h2>
        <button type="button" className="quiet" aria-label="Close" onClick={() => element.current?.close()}>
          <Icon name="close" />
        </button>
      </div>
      <div className="stack">{children}</div>
    </dialog>
  );
}

interface DialogButtonProps {
  readonly label: string;
  /** The dialog's title. By default, the button's label. */
  readonly title?: string;
  readonly icon?: IconName;
  /** An `icon` button shows its icon alone. */
  readonly look?: "primary" | "danger" | "icon";
  children(close: () => void): ReactNode;
}

/** A button that opens a dialog. Unsubmitted input is kept when the dialog is closed and reopened. */
export function DialogButton({ label, title = label, icon, look, children }: DialogButtonProps): ReactNode {
  const [state, setState] = useState<"closed" | "open" | "hidden">("closed");
  const button = useRef<HTMLButtonElement>(null);
  const close = (keeps: boolean): void => {
    // The button cannot take the focus until the modal has left the page.
    flushSync(() => setState(keeps ? "hidden" : "closed"));
    button.current?.focus();
  };
  return (
    <>
      <button ref={button} type="button" {...buttonLook(label, look)} onClick={() => setState("open")}>
        {icon && <Icon name={icon} />}
        {look !== "icon" && label}
      </button>
      {state !== "closed" && (
        <Dialog title={title} isOpen={state === "open"} onClose={close}>
          {children(() => close(false))}
        </Dialog>
      )}
    </>
  );
}
