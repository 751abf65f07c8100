import type { ServiceDependencies } from "@weir/agent";
import { capabilitiesOf, type OpenSource, openConnector } from "@weir/connectors";
import { WeirError } from "@weir/core";
import { type CatalogSource, type CatalogTable, dataResolve } from "@weir/messages";

/** With more open connectors than this, the least recently used idle ones are closed. */
const MAX_OPEN_SOURCES = 32;

interface Connection {
  readonly connector: Promise<OpenSource>;
  users: number;
}

/**
 * The pool of open connectors, one for each revision of a source. All users' views of a revision share its connector.
 */
export class Connections {
  readonly #dependencies: ServiceDependencies;
  readonly #open = new Map<string, Connection>();

  constructor(dependencies: ServiceDependencies) {
    this.#dependencies = dependencies;
  }

  async use<T>(tenant: string, source: CatalogSource, work: (connector: OpenSource) => Promise<T>): Promise<T> {
    if (source.connection.kind === "described") {
      throw new WeirError(
        "cannot_answer",
        `"${source.name}" is known by its metadata alone. Give its URL to weir sources add.`,
      );
    }
    // A document source's connector tracks file changes itself, so it is kept across revisions: reopening it would
    // reread every file.
    const state =
      source.connection.kind === "text" ? JSON.stringify(source.connection) : (source.viewOf ?? source.revision);
    const key = `${tenant}/${source.name}/${state}`;
    const connection = this.#open.get(key) ?? {
      connector: this.#connect(tenant, source),
      users: 0,
    };
    this.#open.delete(key);
    this.#open.set(key, connection);
    connection.users++;
    try {
      const connector = await connection.connector.catch((error: unknown) => {
        this.#open.delete(key);
        throw error;
      });
      return await work(connector);
    } finally {
      connection.users--;
      const idle = [...this.#open].filter(([, { users }]) => users === 0);
      await this.#close(idle.slice(0, Math.max(0, this.#open.size - MAX_OPEN_SOURCES)));
    }
  }

  /** Whether a table that this text names now has other columns than the catalog says, or has come or gone. */
  async hasChanged(tenant: string, source: CatalogSource, text: string, signal: AbortSignal): Promise<boolean> {
    // A store with no schema does not refuse a query for a field that it lacks.
    if (capabilitiesOf(source).dialect === undefined) return false;
    const { tables: known, guarded } = await this.#wholeEntry(tenant, source);
    const mayBeListed = (table: string): boolean => !guarded || known.some(({ name }) => name === table);
    const wants = (table: string): boolean =>
      mayBeListed(table) &&
      (known.length === 1 || text.toLowerCase().includes(table.toLowerCase().split(".").at(-1) ?? ""));
    const { tables, unreadable } = await this.use(tenant, source, (connector) => connector.describe({ wants, signal }));
    const shapeOf = (all: readonly CatalogTable[]): string =>
      JSON.stringify(all.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`)).sort());
    return unreadable.length === 0 && shapeOf(tables) !== shapeOf(known.filter(({ name }) => wants(name)));
  }

  close(): Promise<void> {
    return this.#close([...this.#open]);
  }

  async #connect(tenant: string, source: CatalogSource): Promise<OpenSource> {
    return openConnector(await this.#wholeEntry(tenant, source), this.#dependencies);
  }

  /**
   * The source's full catalog entry, with no access rules applied. It is requested outside the user's session, whose
   * log must hold only what the user may see.
   */
  async #wholeEntry(tenant: string, source: CatalogSource): Promise<CatalogSource> {
    if (source.viewOf === undefined) return source;
    const { sources } = await this.#dependencies.request(dataResolve, { sources: [source.name] }, { tenant });
    return sources[0] as CatalogSource;
  }

  async #close(connections: readonly (readonly [string, Connection])[]): Promise<void> {
    for (const [key] of connections) this.#open.delete(key);
    await Promise.allSettled(connections.map(async ([, { connector }]) => (await connector).close()));
  }
}
