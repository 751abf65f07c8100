import { generateKeyPairSync, randomBytes } from "node:crypto";
import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fromCondaForge } from "./install.mjs";
import { LOOPBACK } from "./ports.mjs";

/** Enough to turn a Deployment into Pods, and to clean up. There is no scheduler and no node, so no Pod runs. */
const CONTROLLERS = "deployment,replicaset,garbagecollector,namespace,serviceaccount,root-ca-cert-publisher";

const installEtcd = () => fromCondaForge("etcd=3");

/** The three programs, in one process group. `$1` and `$2` are where etcd and Kubernetes are installed. */
const script = ([api, client, peer]) => `
"$1/bin/etcd" --data-dir=etcd --logger=zap --log-level=error \\
  --listen-client-urls=http://${LOOPBACK}:${client} --advertise-client-urls=http://${LOOPBACK}:${client} \\
  --listen-peer-urls=http://${LOOPBACK}:${peer} --initial-advertise-peer-urls=http://${LOOPBACK}:${peer} \\
  --initial-cluster=default=http://${LOOPBACK}:${peer} &

# It gives up while the API server is still starting.
until "$2/bin/kube-controller-manager" --kubeconfig=kubeconfig --secure-port=0 --leader-elect=false \\
  --root-ca-file=certs/apiserver.crt --kube-api-qps=200 --controllers=${CONTROLLERS}
do sleep 2; done &

exec "$2/bin/kube-apiserver" --etcd-servers=http://${LOOPBACK}:${client} --cert-dir=certs --secure-port=${api} \\
  --bind-address=${LOOPBACK} --advertise-address=${LOOPBACK} --endpoint-reconciler-type=none \\
  --service-cluster-ip-range=10.96.0.0/16 --authorization-mode=RBAC --token-auth-file=tokens.csv \\
  --service-account-issuer=https://weir.test --service-account-key-file=accounts.pem \\
  --service-account-signing-key-file=accounts.pem
`;

/**
 * @param {string} dir
 * @param {number} port
 * @param {string} token
 */
function kubeconfig(dir, port, token) {
  const cluster = { server: `https://${LOOPBACK}:${port}`, "certificate-authority": join(dir, "certs/apiserver.crt") };
  return {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "test", cluster }],
    users: [{ name: "admin", user: { token } }],
    contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
    "current-context": "test",
  };
}

/** @type {import("./server.mjs").Recipe} */
export const kubernetes = {
  ports: 3,
  install: () => installEtcd().then(() => fromCondaForge("kubernetes-server=1.34")),
  async prepare({ dir, ports }) {
    const token = randomBytes(24).toString("hex");
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const files = {
      "accounts.pem": privateKey.export({ type: "pkcs1", format: "pem" }),
      "tokens.csv": `${token},admin,admin,system:masters\n`,
      kubeconfig: JSON.stringify(kubeconfig(dir, ports[0], token)),
      "start.sh": script(ports),
    };
    for (const [name, text] of Object.entries(files)) await writeFile(join(dir, name), text, { mode: 0o600 });
    await symlink(await installEtcd(), join(dir, "etcd-home"));
  },
  command: ({ home }) => ["sh", "start.sh", "etcd-home", home],
  group: true,
  ready: /Proceeding to collect garbage|Caches are synced.*garbage collector/,
  address: (_host, dir) => join(dir, "kubeconfig"),
};
