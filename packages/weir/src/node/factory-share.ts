import type { Agent, Logger, ServiceDependencies } from "@weir/agent";
import { DEFAULT_TENANT, didYouMean } from "@weir/core";

/** Which agents are this process's, where several factories could host the same ones. */
export interface FactoryShare {
  /** These and no others. */
  readonly only?: readonly string[];
  /** Those that another factory has as its `only`. */
  readonly except?: readonly string[];
  /** Whether a reconciler gives each agent that has an image a factory of its own. */
  readonly reconciled?: boolean;
}

function isInShare({ only, except }: FactoryShare, name: string): boolean {
  return (only?.includes(name) ?? true) && !except?.includes(name);
}

/** A name that the modules lack is only a warning, since it may be a registered agent's. */
export function definedInShare(share: FactoryShare, defined: readonly Agent[], logger: Logger): Agent[] {
  const names = defined.map(({ name }) => name);
  for (const name of names.length > 0 ? (share.only ?? []) : []) {
    if (names.includes(name)) continue;
    logger.warn(`No module here defines "${name}", so it runs only if it has an adapter.${didYouMean(name, names)}`);
  }
  return defined.filter(({ name }) => isInShare(share, name));
}

/** Only the default tenant's registered agents are shared out: another's may have the same name, and be anything. */
export function hostsRegistered(share: FactoryShare): NonNullable<ServiceDependencies["hosts"]> {
  return ({ name, deployment }, tenant) => {
    if (tenant !== DEFAULT_TENANT) return !share.only;
    const hasOwnFactory = share.reconciled && !share.only && deployment?.image !== undefined;
    return isInShare(share, name) && !hasOwnFactory;
  };
}
