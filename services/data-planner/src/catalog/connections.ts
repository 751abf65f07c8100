import type { ServiceDependencies } from "@weir/agent";
import { type Connector, openConnector } from "@weir/connectors";
import { type CatalogSource, dataResolve, WeirError } from "@weir/core";

/** Beyond this many, the idle ones that were used longest ago are closed. */
const MAX_OPEN_SOURCES = 32;

interface Connection {
  readonly connector: Promise<Connector>;
  users: number;
}

/** Open connectors, one for each revision of a source. All views of it share that one. */
export class Connections {
  readonly #dependencies: ServiceDependencies;
  readonly #open = new Map<string, Connection>();

  constructor(dependencies: ServiceDependencies) {
    this.#dependencies = dependencies;
  }

  async use<T>(tenant: string, source: CatalogSource, work: (connector: Connector) => Promise<T>): Promise<T> {
    if (source.connection.kind === "described") {
      throw new WeirError(
        "cannot_answer",
        `"${source.name}" is known by its metadata alone. Give its URL to weir sources add.`,
      );
    }
    const key = `${tenant}/${source.name}/${source.viewOf ?? source.revision}`;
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

  close(): Promise<void> {
    return this.#close([...this.#open]);
  }

  /** A connector needs the whole entry. That is asked for outside the user's session, whose log must not hold it. */
  async #connect(tenant: string, source: CatalogSource): Promise<Connector> {
    const { request, secrets } = this.#dependencies;
    if (source.viewOf === undefined) return openConnector(source, { secrets });
    const { sources } = await request(dataResolve, { sources: [source.name] }, { tenant });
    return openConnector(sources[0] as CatalogSource, { secrets });
  }

  async #close(connections: readonly (readonly [string, Connection])[]): Promise<void> {
    for (const [key] of connections) this.#open.delete(key);
    await Promise.allSettled(connections.map(async ([, { connector }]) => (await connector).close()));
  }
}
