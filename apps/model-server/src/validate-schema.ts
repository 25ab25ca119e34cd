import { contentBlocks, type MessagesRequest, type ToolDefinition } from "@pi-claude/wire-protocol";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { ModelFacts } from "./models.ts";

type Schema = Record<string, unknown>;

// Compiled here, so that no measured request waits for it.
const IS_DRAFT_7 = new Ajv().compile({ $ref: "http://json-schema.org/draft-07/schema" });
const IS_DRAFT_2020 = new Ajv2020().compile({ $ref: "https://json-schema.org/draft/2020-12/schema" });

const PROPERTY_KEY = /^[a-zA-Z0-9_.-]{1,64}$/;

const MAX_STRICT_TOOLS = 20;
const MAX_STRICT_UNIONS = 16;

const ANNOTATIONS = "title description default examples deprecated readOnly writeOnly $comment $schema $id".split(" ");
/** The documentation rules out `minLength` and `maxLength` too, but pi sends them in strict tools. */
const STRICT_KEYWORDS = [
  ...ANNOTATIONS,
  ..."type enum const anyOf allOf $ref $defs definitions properties required additionalProperties".split(" "),
  ..."items minItems format pattern minLength maxLength".split(" "),
];
const LOOSE_KEYWORDS = [
  ..."oneOf not if then else minimum maximum exclusiveMinimum exclusiveMaximum multipleOf".split(" "),
  ..."maxItems uniqueItems prefixItems contains minContains maxContains unevaluatedItems".split(" "),
  ..."minProperties maxProperties patternProperties propertyNames unevaluatedProperties".split(" "),
  ..."dependencies dependentRequired dependentSchemas".split(" "),
];
const STRICT_FORMATS = "date-time time date duration email hostname uri ipv4 ipv6 uuid".split(" ");
/** A back reference, a word boundary or a look-around, after any number of whole characters and escapes. */
const LOOSE_PATTERN = /^(?:[^\\]|\\.)*?(?:\\[1-9bB]|\(\?<?[=!])/s;

/** What is wrong with the schema of one tool. */
export function schemaProblem(tool: ToolDefinition, facts: ModelFacts): string | undefined {
  const schema: Schema = tool.input_schema;
  if (schema.anyOf || schema.oneOf || schema.allOf) {
    return ": input_schema does not support oneOf, allOf, or anyOf at the top level";
  }
  if (schema.type !== "object") return ".type: Input should be 'object'";
  const isValid = String(schema.$schema).includes("/draft-0") ? IS_DRAFT_7 : IS_DRAFT_2020;
  if (!isValid(tool.input_schema)) return ": JSON schema is invalid. It must match JSON Schema draft 2020-12";
  if (!Object.keys(schema.properties ?? {}).every((key) => PROPERTY_KEY.test(key))) {
    return `.properties: Property keys should match pattern '${PROPERTY_KEY.source}'`;
  }
  if (!isStrict(tool)) return undefined;
  if (!facts.takesStrictTools) return ": This model does not support strict tools.";
  const problems = subschemas(schema).map((node) => strictProblem(node, facts) ?? referenceProblem(node, schema));
  const problem = problems.find(Boolean);
  return problem && `: ${problem}`;
}

/** The limits on all strict tools of a request together. pi knows these words, and asks again without strict tools. */
export function strictLimitsProblem({ tools = [], messages }: MessagesRequest): string | undefined {
  const added = messages
    .flatMap(contentBlocks)
    .flatMap((block) => (block.type === "tool_addition" && "definition" in block.tool ? [block.tool.definition] : []));
  const strict = [...new Map([...tools, ...added].map((tool) => [tool.name, tool])).values()].filter(isStrict);
  if (strict.length > MAX_STRICT_TOOLS) {
    return `Too many strict tools (${strict.length}). The maximum is ${MAX_STRICT_TOOLS}.`;
  }
  const unions = strict
    .flatMap((tool) => subschemas(tool.input_schema))
    .filter(({ anyOf, type }) => anyOf || Array.isArray(type)).length;
  if (unions <= MAX_STRICT_UNIONS) return undefined;
  return `Schemas contains too many parameters with union types (${unions}). The maximum is ${MAX_STRICT_UNIONS}.`;
}

function isStrict(tool: ToolDefinition): boolean {
  return "strict" in tool && tool.strict === true;
}

function strictProblem(node: Schema, facts: ModelFacts): string | undefined {
  const keys = Object.keys(node);
  const loose = keys.find((key) => LOOSE_KEYWORDS.includes(key));
  if (loose) return `property '${loose}' is not supported`;
  const foreign = facts.refusesForeignKeywords && keys.find((key) => !STRICT_KEYWORDS.includes(key));
  if (foreign) return `property '${foreign}' is not supported, because it is not a JSON Schema keyword. Remove it.`;
  if ([node.type].flat().includes("object") && node.additionalProperties !== false) {
    return "For 'object' type, 'additionalProperties' must be explicitly set to false";
  }
  if (node.anyOf && (node.type || node.properties)) return "'anyOf' cannot stand beside 'type' or 'properties'";
  if (Number(node.minItems) > 1) return "'minItems' values other than 0 or 1 are not supported";
  if (node.format && !STRICT_FORMATS.includes(String(node.format))) return `format '${node.format}' is not supported`;
  if (LOOSE_PATTERN.test(String(node.pattern ?? ""))) return `pattern '${node.pattern}' is not supported`;
  const values = Array.isArray(node.enum) ? node.enum : [node.const];
  return values.some(isSchema) ? "complex types in 'enum' and 'const' are not supported" : undefined;
}

function referenceProblem({ $ref }: Schema, root: Schema, followed: string[] = []): string | undefined {
  if (typeof $ref !== "string") return undefined;
  if (followed.includes($ref)) return "recursive schemas are not supported";
  const [base, ...path] = $ref.split("/");
  const target = path.reduce<unknown>((node, key) => (isSchema(node) ? node[key] : undefined), root);
  if (base !== "#" || !isSchema(target)) return `reference '${$ref}' is not defined in this schema`;
  return subschemas(target)
    .map((node) => referenceProblem(node, root, [...followed, $ref]))
    .find(Boolean);
}

/** The schema itself and all those in it, as far as a strict tool may nest them. */
function subschemas(node: unknown): Schema[] {
  if (!isSchema(node)) return [];
  const groups = [node.properties, node.$defs, node.definitions, node.anyOf, node.allOf];
  const inner = [node.items, ...groups.flatMap((group) => Object.values(group ?? {}))];
  return [node, ...inner.flatMap(subschemas)];
}

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null;
}
