export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const PROPERTY_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;

/** A schema that the API takes. One that it refuses at the root moves, whole, into a property named `input`. */
export function inputSchema(parameters: unknown): JsonObject {
  if (!isObject(parameters)) return { type: "object", properties: {} };
  if (!needsWrapper(parameters)) return { ...copySchema(parameters, "#"), type: "object" };
  // `$schema` belongs at a root, and an `$id` would change what the moved references point to.
  const { $schema, $id, ...input } = copySchema(parameters, "#/properties/input");
  return { type: "object", properties: { input }, required: ["input"] };
}

/** Arguments that the model sent without the wrapper pass as they are, for pi to validate. */
export function unwrapArguments(parameters: unknown, input: JsonObject): JsonObject {
  const isWrapped = needsWrapper(parameters) && Object.keys(input).length === 1 && (input.input ?? null) !== null;
  // pi hands a tool whatever its schema describes, also when that is no object.
  return isWrapped ? (input.input as JsonObject) : input;
}

export function needsWrapper(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  if (schema.anyOf !== undefined || schema.oneOf !== undefined || schema.allOf !== undefined) return true;
  if (schema.type !== undefined && ![schema.type].flat().includes("object")) return true;
  return isObject(schema.properties) && !Object.keys(schema.properties).every((name) => PROPERTY_NAME.test(name));
}

const MAX_DEPTH = 64;
/** Schemas that share parts can be small in memory and vast when written out. */
const MAX_NODES = 50_000;

const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);
const SCHEMA_LISTS = new Set(["anyOf", "oneOf", "allOf", "prefixItems"]);
const SCHEMAS = new Set([
  ...["items", "additionalItems", "unevaluatedItems", "contains", "not", "if", "then", "else"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
]);

interface Walk {
  /** Where the root will stand in the finished schema, as a `$ref`. */
  base: string;
  /** The schemas being copied, each with its own `$ref`. */
  ancestors: Map<object, string>;
  nodes: number;
}

/** A plain JSON copy of a schema, for the place `base`. What is valid JSON Schema 2020-12 stays as it is. */
function copySchema(schema: JsonObject, base: string): JsonObject {
  return copyObject(schema, base, { base, ancestors: new Map(), nodes: 0 });
}

function copySubschema(schema: unknown, pointer: string, walk: Walk): unknown {
  if (typeof schema === "boolean") return schema;
  return isObject(schema) ? copyObject(schema, pointer, walk) : {};
}

function copyObject(schema: JsonObject, pointer: string, walk: Walk): JsonObject {
  const cycle = walk.ancestors.get(schema);
  if (cycle !== undefined) return { $ref: cycle };
  if (walk.ancestors.size >= MAX_DEPTH || ++walk.nodes > MAX_NODES) return {};
  walk.ancestors.set(schema, pointer);
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(modernize(schema))) {
    const copy = copyKeyword(key, value, pointer, walk);
    if (copy !== undefined) entries.push([key.toWellFormed(), copy]);
  }
  walk.ancestors.delete(schema);
  return Object.fromEntries(entries);
}

/** Undefined for a keyword that has to be left out. */
function copyKeyword(key: string, value: unknown, pointer: string, walk: Walk): unknown {
  if (value === undefined) return undefined;
  if (SCHEMAS.has(key)) return copySubschema(value, `${pointer}/${key}`, walk);
  if (SCHEMA_LISTS.has(key)) {
    if (!Array.isArray(value) || value.length === 0) return undefined;
    return value.map((item, index) => copySubschema(item, `${pointer}/${key}/${index}`, walk));
  }
  if (SCHEMA_MAPS.has(key)) {
    if (!isObject(value)) return undefined;
    return mapValues(value, (item, name) => copySubschema(item, `${pointer}/${key}/${pointerStep(name)}`, walk));
  }
  if (key === "$ref" && typeof value === "string") return value.toWellFormed().replace(/^#(?=\/|$)/, walk.base);
  return validKeyword(key, copyData(value, walk));
}

/** Tuples and exclusive bounds were spelled another way in older drafts, which TypeBox and OpenAPI still write. */
function modernize(schema: JsonObject): JsonObject {
  let modern = schema;
  if (Array.isArray(schema.items)) {
    modern = { ...modern, prefixItems: schema.items, items: schema.additionalItems, additionalItems: undefined };
  }
  if (typeof schema.exclusiveMinimum === "boolean") {
    modern = { ...modern, exclusiveMinimum: schema.exclusiveMinimum ? schema.minimum : undefined };
  }
  if (typeof schema.exclusiveMaximum === "boolean") {
    modern = { ...modern, exclusiveMaximum: schema.exclusiveMaximum ? schema.maximum : undefined };
  }
  return modern;
}

/** A value such as a default. Undefined when JSON cannot hold it, or it is past the limits. */
function copyData(data: unknown, walk: Walk): unknown {
  if (typeof data === "string") return data.toWellFormed();
  if (typeof data === "boolean" || data === null) return data;
  if (typeof data === "number" || typeof data === "bigint")
    return Number.isFinite(Number(data)) ? Number(data) : undefined;
  let fits = true;
  const copy = (value: unknown, depth: number): unknown => {
    if (typeof value !== "object") return copyData(value, walk);
    if (value === null || value instanceof Date) return value?.toJSON() ?? null;
    fits &&= depth < MAX_DEPTH && ++walk.nodes <= MAX_NODES;
    if (!fits) return undefined;
    if (Array.isArray(value)) return Array.from(value, (item) => copy(item, depth + 1) ?? null);
    return mapValues(value, (item) => copy(item, depth + 1));
  };
  const result = typeof data === "object" ? copy(data, 0) : undefined;
  return fits ? result : undefined;
}

function mapValues(object: object, map: (value: unknown, key: string) => unknown): JsonObject {
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(object)) {
    const name = key.toWellFormed();
    const mapped = value === undefined ? undefined : map(value, name);
    if (mapped !== undefined) entries.push([name, mapped]);
  }
  return Object.fromEntries(entries);
}

function pointerStep(name: string): string {
  return /^\w*$/.test(name) ? name : encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"));
}

const TYPES = new Set<unknown>(["object", "array", "string", "number", "integer", "boolean", "null"]);

/**
 * A keyword's value as JSON Schema 2020-12 allows it, or undefined. One wrong value makes the API refuse the request,
 * and makes the CLI leave out the tool without a word. `value` is plain JSON.
 */
function validKeyword(key: string, value: unknown): unknown {
  switch (key) {
    case "type":
      return TYPES.has(value) ? value : distinct(value, (type) => TYPES.has(type), 1);
    case "required":
      return distinct(value, (name) => typeof name === "string", 0);
    case "enum":
    case "examples":
      return Array.isArray(value) ? value : undefined;
    case "title":
    case "description":
    case "pattern":
    case "format":
    case "$comment":
    case "$id":
    case "$ref":
    case "$schema":
      return typeof value === "string" ? value : undefined;
    case "minimum":
    case "maximum":
    case "exclusiveMinimum":
    case "exclusiveMaximum":
      return typeof value === "number" ? value : undefined;
    case "multipleOf":
      return typeof value === "number" && value > 0 ? value : undefined;
    case "minLength":
    case "maxLength":
    case "minItems":
    case "maxItems":
    case "minContains":
    case "maxContains":
    case "minProperties":
    case "maxProperties":
      return Number.isInteger(value) && Number(value) >= 0 ? value : undefined;
    case "uniqueItems":
    case "deprecated":
    case "readOnly":
    case "writeOnly":
      return typeof value === "boolean" ? value : undefined;
    default:
      return value;
  }
}

function distinct(list: unknown, isValid: (item: unknown) => boolean, minLength: number): unknown[] | undefined {
  return Array.isArray(list) && list.length >= minLength && list.every(isValid) ? [...new Set(list)] : undefined;
}
