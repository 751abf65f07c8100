apiVersion: v2
name: weir
description: Compound AI on durable streams. Kafka, MongoDB and Qdrant are given by address.
type: application
version: 0.1.0
appVersion: 0.1.0
# For the preStop sleep, and for a model's container that outlasts the factory beside it.
kubeVersion: ">=1.30.0-0"
