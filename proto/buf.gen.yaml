# Regenerate with: pnpm --filter @weir/test exec buf generate ../proto --template ../proto/buf.gen.yaml --output ..
version: v2
plugins:
  - local: protoc-gen-ts_proto
    out: services/agent-factory/src/attach/generated
    types: [weir.v1.AgentFactoryService]
    opt: &options
      - annotateFilesWithVersion=false
      - esModuleInterop=true
      - oneof=unions-value
      - outputJsonMethods=false
      - outputPartialMethods=false
      - outputClientImpl=false
      - outputServices=grpc-js
      - useExactTypes=false
  - local: protoc-gen-ts_proto
    out: services/gateway/src/protocols/grpc/generated
    types: [weir.v1.SessionService]
    opt: *options
