import { chown, mkdir, writeFile } from "node:fs/promises";
import { machine, userInfo } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fromCondaForge, fromDebian, fromMaven, fromPypi, run } from "./install.mjs";
import { kafka, SMALL_JVM } from "./kafka.mjs";
import { kubernetes } from "./kubernetes.mjs";
import { LOOPBACK } from "./ports.mjs";

const NOBODY = 65_534;

/** @typedef {import("./server.mjs").Recipe} Recipe */

/** @type {Recipe} */
const mongodb = {
  install: () => fromCondaForge("mongodb=8.0"),
  prepare: ({ dir }) => mkdir(join(dir, "data")),
  command: ({ home, ports }) => [
    join(home, "bin/mongod"),
    ...["--dbpath", "data", "--bind_ip", LOOPBACK, "--port", `${ports[0]}`, "--nounixsocket", "--quiet"],
    ...["--wiredTigerCacheSizeGB", "0.25", "--setParameter", "diagnosticDataCollectionEnabled=false"],
  ],
  ready: /Waiting for connections/,
  address: (host) => `mongodb://${host}`,
};

/** PostgreSQL refuses to run as root, and no other user can read a cache in root's home. */
const unprivileged = userInfo().uid === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** @type {Recipe} */
const postgres = {
  install: () => fromCondaForge("postgresql=17", unprivileged.uid ? "/var/cache/weir-test-servers" : undefined),
  spawnOptions: () => unprivileged,
  async prepare({ home, dir }) {
    if (unprivileged.uid) await chown(dir, NOBODY, NOBODY);
    const options = ["-D", "data", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"];
    await run([join(home, "bin/initdb"), ...options], { cwd: dir, ...unprivileged });
  },
  command: ({ home, ports }) => [
    join(home, "bin/postgres"),
    ...["-D", "data", "-h", LOOPBACK, "-p", `${ports[0]}`, "-k", "", "-c", "shared_buffers=32MB", "-F"],
  ],
  ready: /ready to accept connections/,
  stopSignal: "SIGINT",
  address: (host) => `postgres://postgres@${host}/postgres`,
};

/** @param {{ home: string, dir: string }} place */
const mariadbOptions = ({ home, dir }) => [
  ...["--no-defaults", `--basedir=${home}/usr`, `--datadir=${dir}/data`, `--user=${userInfo().username}`],
  ...["--innodb-buffer-pool-size=32M", "--innodb-log-file-size=8M"],
];

/** @param {{ home: string }} place */
const withLibraries = ({ home }) => ({
  env: { ...process.env, LD_LIBRARY_PATH: `${home}/usr/lib/${machine()}-linux-gnu:${home}/lib/${machine()}-linux-gnu` },
});

/** @type {Recipe} */
const mariadb = {
  install: () => fromDebian(["mariadb-server", "mariadb-server-core", "mariadb-client-core"]),
  spawnOptions: withLibraries,
  prepare: (place) =>
    run(
      [join(place.home, "usr/bin/mariadb-install-db"), ...mariadbOptions(place)].concat([
        "--auth-root-authentication-method=normal",
        "--skip-test-db",
        "--force",
      ]),
      withLibraries(place),
    ),
  command: (place) => [
    join(place.home, "usr/sbin/mariadbd"),
    ...mariadbOptions(place),
    ...[`--bind-address=${LOOPBACK}`, `--port=${place.ports[0]}`, "--socket=socket", "--character-set-server=utf8mb4"],
  ],
  ready: /ready for connections/,
  address: (host) => `mysql://root@${host}/mysql`,
};

/** @type {Recipe} */
const valkey = {
  install: () => fromCondaForge("valkey-server=9"),
  command: ({ home, ports, setup }) => [
    join(home, "bin/valkey-server"),
    ...["--bind", LOOPBACK, "--save", ""],
    ...(setup?.tls ? ["--port", "0", "--tls-port", `${ports[0]}`] : ["--port", `${ports[0]}`]),
  ],
  address: (host) => `redis://${host}`,
};

/** @param {number} port */
const neo4jSettings = (port) => `
server.default_listen_address=${LOOPBACK}
server.bolt.enabled=true
server.bolt.listen_address=${LOOPBACK}:${port}
server.http.enabled=false
dbms.security.auth_enabled=false
dbms.usage_report.enabled=false
server.memory.pagecache.size=64m
db.tx_log.preallocate=false
`;

/** @type {Recipe} */
const neo4j = {
  install: () => fromMaven(["org.neo4j:neo4j:5.26.30"]),
  prepare: ({ dir, ports, setup }) =>
    writeFile(join(dir, "neo4j.conf"), neo4jSettings(ports[0]) + (setup?.settings ?? "")),
  command: ({ home, dir }) => [
    ...[...SMALL_JVM, "-cp", `${home}/libs/*`, "org.neo4j.server.CommunityEntryPoint"],
    ...[`--home-dir=${dir}`, `--config-dir=${dir}`],
  ],
  address: (host) => `bolt://${host}`,
};

/** @type {Recipe} */
const qdrant = {
  install: () => fromPypi("qdrant-client==1.21.0"),
  command: ({ home, ports }) => [
    join(home, "bin/python"),
    fileURLToPath(new URL("qdrant_stand_in.py", import.meta.url)),
    `${ports[0]}`,
  ],
  address: (host) => `http://${host}`,
};

/** @type {Recipe} */
const minio = {
  install: () => fromCondaForge("minio-server"),
  command: ({ home, ports }) => [
    join(home, "bin/minio"),
    ...["server", "data", "--address", `${LOOPBACK}:${ports[0]}`, "--certs-dir", "certs"],
  ],
  spawnOptions: () => ({
    env: { PATH: process.env.PATH, HOME: ".", MINIO_UPDATE: "off", MINIO_BROWSER: "off", MINIO_CALLHOME_ENABLE: "off" },
  }),
  ready: /API: http/,
  address: (host) => `http://${host}`,
};

/** @type {Recipe} */
const llama = {
  install: () => fromCondaForge("llama.cpp=*=cpu*"),
  command: ({ home, ports }) => [
    join(home, "bin/llama-server"),
    ...["--host", LOOPBACK, "--port", `${ports[0]}`, "--ctx-size", "4096", "--parallel", "1", "--threads", "1"],
  ],
  ready: /listening on/,
  address: (host) => `http://${host}/v1`,
};

export const RECIPES = { kafka, mongodb, postgres, mariadb, valkey, neo4j, qdrant, minio, llama, kubernetes };
