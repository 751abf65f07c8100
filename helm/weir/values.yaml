# docs/kubernetes.md walks through these. values.schema.json refuses a misspelt key.

# Built from deploy/Dockerfile, as REGISTRY/NAME:TAG or with a digest. Required.
image: ""
imagePullPolicy: IfNotPresent
imagePullSecrets: []
# Starts the name of every object. By default, the release's name.
fullnameOverride: ""

kafka:
  # HOST:PORT each. Required.
  brokers: []
  prefix: weir
  # Also the most replicas that a service can use.
  partitions: 24
  tls:
    enabled: false
    # For a private CA or a client certificate: a Secret, and its keys that hold each PEM file.
    existingSecret: ""
    caKey: ca.crt
    certKey: ""
    keyKey: ""
  sasl:
    # plain, scram-sha-256, scram-sha-512, oauthbearer or aws-msk-iam
    mechanism: ""
    username: ""
    existingSecret: ""
    key: password
    # For oauthbearer, where the username and the password are an OAuth client's id and secret.
    tokenUrl: ""
    scope: ""
    # For aws-msk-iam, which logs in with the Pod's own role.
    region: ""

mongodb:
  # The Secret that holds the URL. Required, unless `url` gives one that has no password.
  existingSecret: ""
  key: url
  # The Secret has a key for each service, with the URL of a user who has that service's role alone.
  keyPerService: false
  url: ""

qdrant:
  url: ""
  existingSecret: ""
  key: api-key

# The operator's credential for the gateway. Without one, make the first key with kubectl exec.
operatorToken:
  existingSecret: ""
  key: token

# Encrypts the passwords that sources are added with: 32 or more random characters. Unless you name a Secret, the chart
# makes one at install and keeps it. Name your own if you deploy from `helm template`, as Argo CD does.
secretKey:
  existingSecret: ""
  key: key

# weir.yaml, for every service: models, sources, applications, budgets, policy, gateway. Write secrets as env:NAME.
config: {}

# For every Deployment. An entry of `services` or `factories` overrides any of these: maps merge, and lists replace.
defaults:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  # How long handlers may go on after SIGTERM.
  drainSeconds: 20
  env: []
  envFrom: []
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  # An account of your own, such as one for a cloud identity. By default, one with no rights.
  serviceAccountName: ""
  podAnnotations: {}
  podLabels: {}
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile: { type: RuntimeDefault }
  securityContext:
    allowPrivilegeEscalation: false
    readOnlyRootFilesystem: true
    capabilities: { drop: [ALL] }
  # Of its disruption budget.
  maxUnavailable: 1
  # NetworkPolicy rules, beside networkPolicy.egress.
  egress: []
  autoscaling:
    # none, hpa (on CPU) or keda (on firings that wait for a worker)
    kind: none
    minReplicas: 2
    maxReplicas: 8
    cpuPercent: 70
    backlogPerReplica: 20

services:
  gateway:
    # How long it goes on serving while load balancers learn that it is leaving.
    preStopSeconds: 5
  # Runs agent-registry, data-registry, task-planner, data-planner, optimizer, coordinator and archiver in one process,
  # which is fastest. To give one of them a Deployment of its own, name it here, as in `data-planner: { replicas: 8 }`.
  # With mongodb.keyPerService, each has its own.
  shared:
    resources:
      requests: { cpu: 500m, memory: 1536Mi }
      limits: { memory: 4Gi }
  # Runs the registry's imported agents, and the modules that config.agents lists.
  agent-factory: {}

# A Deployment each. Beside the keys of `defaults`:
#   name    required
#   image   built from deploy/agent-factory. By default, Weir's own.
#   agents  paths of modules. By default, the image's WEIR_AGENTS.
#   only    names of the agents that it alone hosts, from its modules or from the registry
#   model   a container that runs beside it, as Kubernetes writes one
#   gpu     how many, for `model` if there is one. gpuResource is nvidia.com/gpu by default.
factories: []

# Gives each agent that is registered with an image a Deployment.
reconciler:
  enabled: false
  # Whoever can push under these can read every tenant's sessions.
  imagePrefixes: []
  intervalMs: 5000
  maxDeployments: 100
  # Overrides of `defaults`, for its own Pod and for the agents'.
  pod: {}
  agents: {}

service:
  type: ClusterIP
  port: 7411
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # NetworkPolicy peers. With none, anyone may call the gateway, and no one may read metrics.
  gatewayFrom: []
  metricsFrom: []
  # With it, a Pod reaches only DNS, `egress` and its own rules.
  restrictEgress: false
  egress: []

metrics:
  enabled: false
  # Needs the Prometheus operator.
  podMonitor: false
  podMonitorLabels: {}
  # Where KEDA asks.
  prometheusUrl: ""

tracing:
  # An OTLP collector's HTTP address.
  endpoint: ""
