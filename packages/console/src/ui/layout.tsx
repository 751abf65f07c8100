import { Icon, type IconName } from "@weir/react";
import { type ReactNode, useEffect } from "react";

interface PageHeaderProps {
  readonly title: string;
  readonly about?: ReactNode;
  /** Action buttons. */
  readonly children?: ReactNode;
}

export function PageHeader({ title, about, children }: PageHeaderProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Weir`;
  }, [title]);
  return (
    <div className="page-header">
      <div className="grow heading">
        <h1 className="clip">{title}</h1>
        {about && <p className="muted small clip">{about}</p>}
      </div>
      {children}
    </div>
  );
}

export interface Tab {
  readonly label: string;
  readonly href: string;
  readonly current: boolean;
  readonly icon?: IconName;
}

export function Tabs({ label, tabs }: { readonly label: string; readonly tabs: readonly Tab[] }): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.current ? "page" : undefined}>
          {tab.icon && <Icon name={tab.icon} />}
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

interface ToggleProps<Value extends string> {
  readonly label: string;
  /** The label of each value. */
  readonly options: Readonly<Partial<Record<NoInfer<Value>, string>>>;
  readonly value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** Looks like `Tabs`, for a choice that is not part of the URL. */
export function Toggle<Value extends string>({ label, options, value, onChange }: ToggleProps<Value>): ReactNode {
  return (
    <fieldset className="tabs" aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {options[each]}
        </button>
      ))}
    </fieldset>
  );
}

interface SectionProps {
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, actions, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <div className="row">
        <h2 className="grow">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Named figures side by side. Those with no value are left out. */
export function Facts({
  facts,
  large,
}: {
  readonly facts: Record<string, ReactNode>;
  readonly large?: boolean;
}): ReactNode {
  return (
    <dl className={large ? "facts large" : "facts"}>
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A link back to the list, for phones, which show either a list or its detail. */
export function BackLink({ href, children }: { readonly href: string; readonly children: ReactNode }): ReactNode {
  return (
    <a className="back row" href={href}>
      <Icon name="back" />
      {children}
    </a>
  );
}
