export * from "./citation-validator.ts";
export * from "./command-validator.ts";
export {
  defineValidator,
  type Validator,
  type ValidatorDefinition,
  type ValidatorOptions,
  type Verdict,
} from "./define-validator.ts";
export * from "./judge-validator.ts";
export * from "./rule-validator.ts";
export * from "./schema-validator.ts";
