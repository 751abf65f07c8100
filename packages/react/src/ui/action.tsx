import { type ComponentProps, createContext, type ReactNode, useContext, useRef, useState } from "react";
import { buttonLook } from "./button-look.ts";
import { Dialog, DialogButton } from "./dialog.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { Problem, Warning } from "./states.tsx";

const IDLE = { isPending: false, error: null };

/**
 * Thrown by an action that needs the user's confirmation. If they press the `yes` button, it runs again with
 * `isConfirmed`.
 */
export class Unconfirmed extends Error {
  readonly yes: string;

  constructor(question: string, yes: string) {
    super(question);
    this.yes = yes;
  }
}

export interface Action<Result, Given> {
  readonly isPending: boolean;
  readonly data?: Result;
  readonly error: Error | null;
  /** Does nothing while the work is under way. */
  start(given: Given): void;
  reset(): void;
}

/** Reloads the data that a page has cached under a key. */
export const InvalidateContext = createContext<(key: string) => void>(() => {});

/** Work that a user starts. Once it has succeeded, the data cached under the key `stale` is loaded again. */
export function useAction<Result, Given = void>(
  work: (given: Given) => Promise<Result>,
  stale?: string,
): Action<Result, Given> {
  const invalidate = useContext(InvalidateContext);
  const [state, setState] = useState<Pick<Action<Result, Given>, "isPending" | "data" | "error">>(IDLE);
  // `isPending` changes only with the next render, and a second press can come before that.
  const isUnderWay = useRef(false);
  const start = async (given: Given): Promise<void> => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ ...IDLE, isPending: true });
    try {
      setState({ ...IDLE, data: await work(given) });
      if (stale) invalidate(stale);
    } catch (error) {
      setState({ ...IDLE, error: error as Error });
    } finally {
      isUnderWay.current = false;
    }
  };
  return { ...state, start, reset: () => setState(IDLE) };
}

/** Shows an action's error, or its confirmation prompt. */
export function ActionProblem({ action: { error, start } }: { readonly action: Action<unknown, boolean> }): ReactNode {
  if (!(error instanceof Unconfirmed)) return <Problem error={error} />;
  return (
    <div className="stack" role="alert">
      <Warning>{error.message}</Warning>
      <div className="row">
        <button type="button" className="danger" onClick={() => start(true)}>
          {error.yes}
        </button>
      </div>
    </div>
  );
}

interface ActionProps {
  readonly label: string;
  readonly icon?: IconName;
  /** An `icon` button shows its icon alone. */
  readonly look?: "primary" | "danger" | "chip" | "icon";
  readonly isPressed?: boolean;
  readonly stale?: string;
  act(isConfirmed: boolean): Promise<unknown>;
}

/**
 * A button that runs an action. It ignores presses while the action is pending, and shows its progress and its error.
 */
export function ActionButton({ label, icon, look, isPressed, stale, act }: ActionProps): ReactNode {
  const action = useAction(act, stale);
  const { isPending, error } = action;
  return (
    <>
      <button
        type="button"
        {...buttonLook(label, look)}
        aria-pressed={isPressed}
        aria-disabled={isPending}
        onClick={() => action.start(false)}
      >
        {isPending ? <span className="spinner" /> : icon && <Icon name={icon} />}
        {look !== "icon" && label}
      </button>
      {error && (
        <Dialog title={error instanceof Unconfirmed ? label : `"${label}" did not work`} onClose={action.reset}>
          <ActionProblem action={action} />
        </Dialog>
      )}
    </>
  );
}

interface ConfirmProps extends ActionProps {
  readonly question: string;
  /** Overrides the button that opens the dialog. */
  readonly opener?: Omit<ComponentProps<typeof DialogButton>, "children">;
}

/** Like `ActionButton`, but asks for confirmation first. Use it for what cannot be undone. */
export function ConfirmButton({ question, opener, ...action }: ConfirmProps): ReactNode {
  return (
    <DialogButton label={action.label} look="danger" {...opener}>
      {(close) => (
        <>
          <p>{question}</p>
          <div className="row">
            <ActionButton {...action} look="danger" act={() => action.act(true).then(close)} />
            <button type="button" onClick={close}>
              Cancel
            </button>
          </div>
        </>
      )}
    </DialogButton>
  );
}
