import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { Fields } from "../../files/json.ts";

/**
 * A schema that the model sees and pi does not enforce, so that the server gets the arguments as they were written.
 * pi would turn `null` into `0`, drop it, or refuse every call over a pattern that JavaScript cannot compile. It has no
 * switch for that. But it checks a call in the same tick as `prepareArguments`, so the schema is empty for that tick.
 */
export function unchecked(schema: Fields): Pick<ToolDefinition, "parameters" | "prepareArguments"> {
  const parameters = { ...schema };
  return {
    parameters,
    prepareArguments(args) {
      for (const key of Object.keys(parameters)) delete parameters[key];
      queueMicrotask(() => Object.assign(parameters, schema));
      return args;
    },
  };
}
