/** The variable from which tests take each server's address. */
export const VARIABLES = {
  kafka: "WEIR_TEST_KAFKA_BROKERS",
  mongodb: "WEIR_TEST_MONGODB_URL",
  postgres: "WEIR_TEST_POSTGRES_URL",
  mariadb: "WEIR_TEST_MARIADB_URL",
  valkey: "WEIR_TEST_VALKEY_URL",
  neo4j: "WEIR_TEST_NEO4J_URL",
  qdrant: "WEIR_TEST_QDRANT_URL",
  llama: "WEIR_TEST_LLAMA_URL",
};
