# Every part of the chart, switched on.
image: registry.example.com/weir:0.1.0
imagePullSecrets: [{ name: registry }]
kafka:
  brokers: [kafka-1:9093, kafka-2:9093]
  tls: { enabled: true, existingSecret: kafka-tls, certKey: tls.crt, keyKey: tls.key }
  sasl: { mechanism: scram-sha-512, username: weir, existingSecret: kafka }
mongodb: { existingSecret: mongodb, keyPerService: true }
qdrant: { url: "http://qdrant:6333", existingSecret: qdrant }
secretKey: { existingSecret: weir-key }
operatorToken: { existingSecret: operator }
config:
  sessionsGrpcPort: 7412
  unservedMs: 2000000
  models:
    main: { model: gpt-4.1-mini, apiKey: "env:OPENAI_API_KEY" }
defaults:
  envFrom: [{ secretRef: { name: openai } }]
  podLabels: { team: platform }
services:
  gateway:
    autoscaling: { kind: hpa, maxReplicas: 40 }
  optimizer:
    replicas: 0
    env: [{ name: WEIR_LOG_FORMAT, value: text }]
    securityContext: { readOnlyRootFilesystem: false }
factories:
  - name: support
    image: registry.example.com/agents/support:7
    gpu: 2
    nodeSelector: { pool: gpu }
    tolerations: [{ key: nvidia.com/gpu, operator: Exists }]
    autoscaling: { kind: keda }
  - name: sentiment
    only: [sentiment]
    gpu: 1
    egress: [{ to: [{ ipBlock: { cidr: 192.0.2.0/24 } }] }]
    model:
      image: registry.example.com/models/sentiment:3
      startupProbe: { httpGet: { path: /ready, port: 8000 } }
reconciler:
  enabled: true
  imagePrefixes: [registry.example.com/agents]
  agents: { nodeSelector: { pool: agents } }
ingress: { enabled: true, className: nginx, host: weir.example.com, tlsSecret: weir-tls }
networkPolicy:
  gatewayFrom: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: ingress } } }]
  metricsFrom: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } } }]
  restrictEgress: true
  egress: [{ to: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: data } } }] }]
metrics:
  {
    enabled: true,
    podMonitor: true,
    podMonitorLabels: { release: prometheus },
    prometheusUrl: "http://prometheus:9090",
  }
tracing: { endpoint: "http://collector:4318" }
