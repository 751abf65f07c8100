import type { ServiceDependencies } from "@weir/agent";
import { DEFAULT_TENANT } from "@weir/core";

/** Which agents are this process's, where several factories could host the same ones. */
export interface FactoryShare {
  /** These and no others. */
  readonly only?: readonly string[];
  /** Those that another factory has as its `only`. */
  readonly except?: readonly string[];
  /** Whether a reconciler gives each agent that has an image a factory of its own. */
  readonly reconciled?: boolean;
}

export function isInShare({ only, except }: FactoryShare, name: string): boolean {
  return (only?.includes(name) ?? true) && !except?.includes(name);
}

/** Only the default tenant's registered agents are shared out: another's may have the same name, and be anything. */
export function hostsRegistered(share: FactoryShare): NonNullable<ServiceDependencies["hosts"]> {
  return ({ name, deployment }, tenant) => {
    if (tenant !== DEFAULT_TENANT) return !share.only;
    const hasOwnFactory = share.reconciled && !share.only && deployment?.image !== undefined;
    return isInShare(share, name) && !hasOwnFactory;
  };
}
