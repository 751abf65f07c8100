import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { mayOwn, type OwnServer, ownServer } from "../support/own-server.ts";
import { connect, failure, sql } from "./support.ts";

const NOBODY = 65_534;
const START_MS = 300_000;
const TLS_FAILED = failure("tls_failed", /TLS with the source/);
const folder = mkdtempSync(join(tmpdir(), "weir-tls-"));
const [CA, OTHER_CA, CERT, KEY, BOTH] = ["ca.crt", "other.crt", "db.crt", "db.key", "db.pem"].map((name) =>
  join(folder, name),
);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

let isIssued = false;
/** The server's certificate is for the address 127.0.0.1, and not for the name localhost. */
function issueCertificates() {
  if (isIssued) return;
  isIssued = true;
  const request = (words) =>
    execFileSync("openssl", `req -x509 -newkey rsa:2048 -nodes -days 2 ${words}`.split(" "), {
      cwd: folder,
      stdio: "ignore",
    });
  for (const name of ["ca", "other"]) request(`-subj /CN=${name} -keyout ${name}.key -out ${name}.crt`);
  request(
    "-subj /CN=db -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout db.key -out db.crt",
  );
  execFileSync("sh", ["-c", "cat db.key db.crt > db.pem"], { cwd: folder });
  chmodSync(folder, 0o755);
  if (userInfo().uid === 0) chownSync(KEY, NOBODY, NOBODY);
}

/** Runs a server for the suite, and gives its address. */
function serverWithTls(name, optionsOf) {
  let server: OwnServer | undefined;
  beforeAll(async () => {
    issueCertificates();
    server = await ownServer(name, optionsOf());
  }, START_MS);
  afterAll(() => server?.remove());
  return () => server.address;
}

const byName = (url) => url.replace("127.0.0.1", "localhost");
const cellOf = async (url, text) => (await (await connect(url)).query(sql(text))).rows[0][0];
const tablesOf = async (url) => {
  const { tables, unreadable } = await (await connect(url)).describe();
  return unreadable[0]?.error.code ?? tables;
};

describe.skipIf(!mayOwn("postgres"))("PostgreSQL", () => {
  const address = serverWithTls("postgres", () => {
    const rules = join(folder, "pg_hba.conf");
    writeFileSync(rules, "hostssl template1 all all trust\nhost postgres all all trust\n");
    const settings = ["ssl=on", `ssl_cert_file=${CERT}`, `ssl_key_file=${KEY}`, `hba_file=${rules}`];
    return { args: settings.flatMap((setting) => ["-c", setting]) };
  });
  const databaseOf = (url) => cellOf(url, "SELECT current_database()");
  const onlyTls = (query) => `${address().replace(/postgres$/, "template1")}?${query}`;

  it.each([
    "",
    "sslmode=allow",
    "sslmode=prefer",
    "sslmode=require",
    `sslmode=verify-ca&sslrootcert=${CA}`,
    `sslmode=verify-full&sslrootcert=${CA}`,
  ])("reaches a database that admits only TLS with %j", async (query) =>
    expect(await databaseOf(onlyTls(query))).toBe("template1"),
  );

  it.each([
    "sslmode=disable",
    "sslmode=verify-full",
    `sslmode=verify-ca&sslrootcert=${OTHER_CA}`,
    `sslmode=require&sslrootcert=${OTHER_CA}`,
  ])("says that TLS failed with %j", (query) => expect(databaseOf(onlyTls(query))).rejects.toMatchObject(TLS_FAILED));

  it("checks the host's name under verify-full alone", async () => {
    expect(await databaseOf(byName(onlyTls(`sslmode=verify-ca&sslrootcert=${CA}`)))).toBe("template1");
    await expect(databaseOf(byName(onlyTls(`sslmode=verify-full&sslrootcert=${CA}`)))).rejects.toMatchObject(
      TLS_FAILED,
    );
  });

  it("takes PGSSLMODE where the URL is silent", async () => {
    vi.stubEnv("PGSSLMODE", "verify-full");
    await expect(databaseOf(onlyTls("")).finally(vi.unstubAllEnvs)).rejects.toMatchObject(TLS_FAILED);
  });

  it("never falls back to clear text where TLS is demanded", async () => {
    const plain = process.env.WEIR_TEST_POSTGRES_URL;
    expect(await cellOf(`${plain}?sslmode=prefer`, "SELECT 1")).toBe(1);
    await expect(cellOf(`${plain}?sslmode=require`, "SELECT 1")).rejects.toMatchObject(TLS_FAILED);
  });
});

describe.skipIf(!mayOwn("mariadb"))("MariaDB", () => {
  const address = serverWithTls("mariadb", () => ({ args: [`--ssl-cert=${CERT}`, `--ssl-key=${KEY}`] }));
  const CIPHER = "SELECT variable_value FROM information_schema.session_status WHERE variable_name = 'SSL_CIPHER'";
  const isEncrypted = async (url) => (await cellOf(url, CIPHER)) !== "";

  it.each([
    ["", true],
    ["ssl-mode=DISABLED", false],
    ["ssl-mode=REQUIRED", true],
    ["ssl=true", true],
    ["useSSL=true&requireSSL=true", true],
    ["sslaccept=accept_invalid_certs", true],
    [`sslaccept=strict&sslcert=${CA}`, true],
    [`sslMode=VERIFY_IDENTITY&ssl-ca=${CA}`, true],
    ['ssl={"rejectUnauthorized":false}', true],
  ])("with %j, encrypts: %s", async (query, expected) => {
    expect(await isEncrypted(`${address()}?${query}`)).toBe(expected);
  });

  it("checks the certificate, and under VERIFY_IDENTITY the host's name", async () => {
    expect(await isEncrypted(byName(`${address()}?ssl-mode=VERIFY_CA&ssl-ca=${CA}`))).toBe(true);
    for (const url of [
      `${address()}?sslaccept=strict`,
      `${address()}?ssl-mode=VERIFY_CA&ssl-ca=${OTHER_CA}`,
      byName(`${address()}?ssl-mode=VERIFY_IDENTITY&ssl-ca=${CA}`),
    ])
      await expect(isEncrypted(url)).rejects.toMatchObject(TLS_FAILED);
  });

  it.each(["ssl-mode=REQUIRED", "ssl=true", "sslaccept=strict"])("refuses a server with no TLS under %j", (query) =>
    expect(isEncrypted(`${process.env.WEIR_TEST_MARIADB_URL}?${query}`)).rejects.toMatchObject(TLS_FAILED),
  );
});

describe.skipIf(!mayOwn("mongodb"))("MongoDB", () => {
  const address = serverWithTls("mongodb", () => ({
    args: [
      "--tlsMode=requireTLS",
      `--tlsCertificateKeyFile=${BOTH}`,
      `--tlsCAFile=${CA}`,
      "--tlsAllowConnectionsWithoutCertificates",
    ],
  }));

  it("connects with the server's CA, and with no other", async () => {
    expect(await tablesOf(`${address()}/shop?tls=true&tlsCAFile=${CA}`)).toEqual([]);
    const untrusted = `${address()}/shop?tls=true&tlsCAFile=${OTHER_CA}&serverSelectionTimeoutMS=3000`;
    await expect(tablesOf(untrusted)).rejects.toMatchObject(TLS_FAILED);
  });
});

/** These servers take nothing but TLS on their port. */
const TLS_ONLY = {
  valkey: {
    options: () => ({
      setup: { tls: true },
      args: ["--tls-cert-file", CERT, "--tls-key-file", KEY, "--tls-auth-clients", "no"],
    }),
    url: (address) => address.replace("redis", "rediss"),
    reached: [],
  },
  neo4j: {
    options() {
      copyFileSync(KEY, join(folder, "private.key"));
      copyFileSync(CERT, join(folder, "public.crt"));
      const policy = ["enabled=true", `base_directory=${folder}`, "client_auth=NONE"];
      const settings = ["server.bolt.tls_level=REQUIRED", ...policy.map((line) => `dbms.ssl.policy.bolt.${line}`)];
      return { setup: { settings: settings.join("\n") } };
    },
    url: (address) => address.replace("bolt", "bolt+s"),
    reached: [],
  },
  qdrant: {
    options: () => ({ args: [CERT, KEY] }),
    url: (address) => `${address.replace("http", "qdrant+https")}/absent`,
    reached: "not_found",
  },
};

for (const [name, { options, url, reached }] of Object.entries(TLS_ONLY)) {
  describe.skipIf(!mayOwn(name))(name, () => {
    const address = serverWithTls(name, options);

    it("connects with the server's CA, or unchecked where the URL says so", async () => {
      expect(await tablesOf(`${url(address())}?sslrootcert=${CA}`)).toEqual(reached);
      expect(await tablesOf(`${url(address())}?sslmode=require`)).toEqual(reached);
    });

    it("refuses a certificate that it cannot trust, or that names another host", async () => {
      for (const untrusted of [
        url(address()),
        `${url(address())}?sslrootcert=${OTHER_CA}`,
        byName(`${url(address())}?sslrootcert=${CA}`),
      ])
        await expect(tablesOf(untrusted)).rejects.toMatchObject(TLS_FAILED);
    });
  });
}
