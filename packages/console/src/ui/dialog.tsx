import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface DialogProps {
  readonly title: string;
  readonly children: ReactNode;
  onClose(): void;
}

/** The browser's own modal, which holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, children, onClose }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }, []);
  return (
    <dialog ref={element} aria-labelledby={heading} onClose={({ target }) => target === element.current && onClose()}>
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
  /** The label, unless said. */
  readonly title?: string;
  readonly icon?: IconName;
  readonly look?: "primary" | "danger";
  children(close: () => void): ReactNode;
}

export function DialogButton({ label, title = label, icon, look, children }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    requestAnimationFrame(() => button.current?.focus());
  };
  return (
    <>
      <button ref={button} type="button" className={look} onClick={() => setOpen(true)}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
