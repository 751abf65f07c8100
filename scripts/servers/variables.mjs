/** The variable from which tests take each server's address. */
export const VARIABLES = {
  kafka: "WEIR_TEST_KAFKA_BROKERS",
  mongodb: "WEIR_TEST_MONGODB_URL",
  postgres: "WEIR_TEST_POSTGRES_URL",
  mariadb: "WEIR_TEST_MARIADB_URL",
  valkey: "WEIR_TEST_VALKEY_URL",
  neo4j: "WEIR_TEST_NEO4J_URL",
  qdrant: "WEIR_TEST_QDRANT_URL",
  minio: "WEIR_TEST_MINIO_URL",
  llama: "WEIR_TEST_LLAMA_URL",
  kubernetes: "WEIR_TEST_KUBECONFIG",
};

/** The variable from which tests take each tool's path. */
export const TOOL_VARIABLES = {
  helm: "WEIR_TEST_HELM",
  buildah: "WEIR_TEST_BUILDAH",
  "base-image": "WEIR_TEST_BASE_IMAGE",
};
