# Weir on Kafka, MongoDB and Qdrant, for one machine. Only the gateway is published, and only on loopback.
#   export WEIR_TOKEN=$(openssl rand -hex 24)
#   export WEIR_SECRET_KEY=$(openssl rand -hex 32)   # encrypts sources' passwords: keep it, and use the same one each time
#   docker compose -f deploy/compose.yaml up --build --wait
name: weir

x-weir: &weir
  image: weir
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s
  environment: &environment
    WEIR_KAFKA_BROKERS: kafka:9092
    WEIR_MONGODB_URL: mongodb://mongodb/weir
    WEIR_QDRANT_URL: http://qdrant:6333
    WEIR_HOST: 0.0.0.0
    WEIR_SECRET_KEY: ${WEIR_SECRET_KEY:?Set WEIR_SECRET_KEY to 32 or more random characters, and keep them. They encrypt the passwords of sources.}
    # These pass through from your shell, if they are set there.
    WEIR_MODEL:
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    ANTHROPIC_API_KEY:
    GEMINI_API_KEY:
    AWS_BEARER_TOKEN_BEDROCK:
    AWS_REGION:
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7411/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s
    start_period: 60s
  depends_on:
    kafka: { condition: service_healthy }
    mongodb: { condition: service_healthy }
    qdrant: { condition: service_started }

services:
  gateway:
    <<: *weir
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [serve, gateway, --port=7411]
    environment:
      <<: *environment
      WEIR_TOKEN: ${WEIR_TOKEN:?Set WEIR_TOKEN to a long random text. It is the operator's credential.}
    ports: ["127.0.0.1:7411:7411"]

  services:
    <<: *weir
    command:
      - serve
      - agent-registry
      - data-registry
      - task-planner
      - data-planner
      - optimizer
      - coordinator
      - archiver
      - --port=7411

  agent-factory:
    <<: *weir
    command: [serve, agent-factory, --port=7411, --agents=/opt/weir/examples/starter/agents.ts]

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "localhost:9092", --list]
      interval: 10s
      start_period: 60s

  mongodb:
    image: mongo:8.0
    restart: unless-stopped
    volumes: [mongodb:/data/db]
    healthcheck:
      test: [CMD, mongosh, --quiet, --eval, "db.runCommand({ ping: 1 })"]
      interval: 10s
      start_period: 60s

  qdrant:
    image: qdrant/qdrant:v1.18.0
    restart: unless-stopped
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: [qdrant:/qdrant/storage]

volumes:
  kafka:
  mongodb:
  qdrant:
