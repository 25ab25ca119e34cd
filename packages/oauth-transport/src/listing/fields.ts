/** The objects in which gateways nest what they say of a model. Others, such as its prices, are not read. */
const SECTION =
  /^(?:capabilities|limits?|top_provider|providers|architecture|modalities|meta|metadata|model_info|info|model_spec|loaded_instances|config)$/;
const MAX_DEPTH = 3;

/** What an entry of a list of models says, as paths in snake case, such as `capabilities.limits.max_prompt_tokens`. */
export type Fields = [path: string, value: unknown][];

export function fieldsOf(entry: unknown, parents: string[] = []): Fields {
  if (parents.length > MAX_DEPTH) return [];
  return [entry]
    .flat()
    .flatMap((part) => (typeof part === "object" && part !== null ? Object.entries(part) : []))
    .flatMap(([key, value]): Fields => {
      const name = key.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
      const path = [...parents, name];
      return [[path.join("."), value], ...(SECTION.test(name) ? fieldsOf(value, path) : [])];
    });
}

/** The values of the fields whose path ends in one of `names`. */
export function valuesOf(fields: Fields, names: string[]): unknown[] {
  return fields
    .filter(([path]) => names.some((name) => path === name || path.endsWith(`.${name}`)))
    .map(([, value]) => value);
}
