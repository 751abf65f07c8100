import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fromMaven, run } from "./install.mjs";
import { LOOPBACK } from "./ports.mjs";

/** Flags for a Java server that shares a small machine, and must start soon. */
export const SMALL_JVM = ["java", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

/** Who may use the second listener, which takes SASL over TLS: PLAIN, SCRAM, or any unsigned JWT. Its certificate is `ca.pem` in the server's folder. */
export const KAFKA_USER = { mechanism: "plain", username: "weir", password: "weir-test" };

const KEYSTORE_PASSWORD = "weir-test";
const CLIENT_CERTIFICATE = `
listener.name.sasl_ssl.ssl.client.auth=required
ssl.truststore.type=PEM
ssl.truststore.location=client.pem`;

/**
 * @param {number[]} ports
 * @param {{ node?: number, joins?: number, replicas?: number, clientCertificate?: boolean }} setup A further broker `joins` the
 * first one's third port. With `clientCertificate`, the second listener also demands `client.pem` and `client.key`.
 */
const properties = ([plain, secure, controller], { node = 1, joins, replicas = 1, clientCertificate }) => `
process.roles=${joins ? "broker" : "broker,controller"}
node.id=${node}
controller.quorum.bootstrap.servers=${LOOPBACK}:${joins ?? controller}
listeners=PLAINTEXT://${LOOPBACK}:${plain},SASL_SSL://${LOOPBACK}:${secure}${joins ? "" : `,CONTROLLER://${LOOPBACK}:${controller}`}
controller.listener.names=CONTROLLER
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
log.dirs=data
log.index.size.max.bytes=262144
log.cleaner.dedupe.buffer.size=4194304
offsets.topic.replication.factor=${replicas}
offsets.topic.num.partitions=1
auto.create.topics.enable=false
group.initial.rebalance.delay.ms=0
group.min.session.timeout.ms=1000
broker.heartbeat.interval.ms=500
broker.session.timeout.ms=4000
ssl.keystore.type=PKCS12
ssl.keystore.location=keystore.p12
ssl.keystore.password=${KEYSTORE_PASSWORD}
${clientCertificate ? CLIENT_CERTIFICATE : ""}
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER
listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.name.sasl_ssl.oauthbearer.connections.max.reauth.ms=13000
listener.name.sasl_ssl.oauthbearer.sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule \
required unsecuredLoginStringClaim_sub="broker";
listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
user_${KAFKA_USER.username}="${KAFKA_USER.password}";
`;

/** @type {import("./server.mjs").Recipe} */
export const kafka = {
  ports: 3,
  install: () =>
    fromMaven(["org.apache.kafka:kafka_2.13:4.4.0", "org.slf4j:slf4j-api:2.0.20", "org.slf4j:slf4j-simple:2.0.20"]),
  async prepare({ home, dir, ports, setup = {} }) {
    await writeFile(join(dir, "server.properties"), properties(ports, setup));
    const key = ["-keystore", "keystore.p12", "-storepass", KEYSTORE_PASSWORD, "-alias", "broker"];
    const subject = ["-dname", "CN=localhost", "-ext", `SAN=ip:${LOOPBACK}`];
    await run(["keytool", "-genkeypair", "-keyalg", "EC", ...subject, ...key], { cwd: dir });
    await run(["keytool", "-exportcert", "-rfc", "-file", "ca.pem", ...key], { cwd: dir });
    if (setup.clientCertificate) {
      const files = ["-keyout", "client.key", "-out", "client.pem"];
      await run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=weir", ...files], {
        cwd: dir,
      });
    }
    const { username, password } = KAFKA_USER;
    const users = [256, 512].flatMap((bits) => [
      "--add-scram",
      `SCRAM-SHA-${bits}=[name=${username},password=${password}]`,
    ]);
    const quorum = setup.joins ? "--no-initial-controllers" : "--standalone";
    const format = [
      "format",
      quorum,
      "-t",
      "weirweirweirweirweirwQ",
      "-c",
      "server.properties",
      ...(setup.joins ? [] : users),
    ];
    await run([...SMALL_JVM, "-cp", `${home}/libs/*`, "kafka.tools.StorageTool", ...format], { cwd: dir });
  },
  // Each collection stops the broker for about 15 ms, and a large young generation makes them rare.
  command: ({ home }) => [
    ...SMALL_JVM,
    "-Xms512m",
    "-Xmn320m",
    "-cp",
    `${home}/libs/*`,
    "kafka.Kafka",
    "server.properties",
  ],
  ready: /Kafka Server started/,
  address: (host) => host,
};
