import { type Builtin, refuse, type Translation } from "./dialect/builtin.ts";
import { BUILTINS, hasPiParameters, toClaude, toPi, usesClaudeKeys } from "./dialect/translate.ts";
import { derive, isOrdinary, MAX_LENGTH } from "./identifiers.ts";
import { inputSchema, isObject, type JsonObject, needsWrapper, unwrapArguments } from "./input-schema.ts";

/** A tool as pi describes it. `parameters` is a JSON Schema. */
export interface Tool {
  name: string;
  description: string;
  parameters: object;
}

/** A call as pi runs and stores it. */
export interface Call {
  name: string;
  arguments: Record<string, unknown>;
}

export interface ToolMapOptions {
  /** Put before every name that we define, such as `mcp__pi__`. None by default. */
  prefix?: string;
  /** `"claude"` leaves pi's built-ins to be offered as Claude's own. `"pi"` by default. */
  dialect?: "pi" | "claude";
}

export interface ToolMap {
  /** The tools to define in the request, in pi's order. */
  definitions: { name: string; description: string; input_schema: Record<string, unknown> }[];
  /** Claude's own tools that stand in for active pi tools, which `definitions` then leaves out. */
  builtins: string[];
  /** The name under which a pi tool is defined. It depends on that name alone, so the tool need not be active. */
  wireName(piName: string): string;
  /** A stored call, for replay. `refusal` replaces the text of the error that pi gave as its result. */
  toWire(call: Call): { name: string; input: Record<string, unknown>; refusal?: string };
  /** A call that the model made. One that cannot be carried out gets a name that pi does not run. */
  fromWire(use: { name: string; input: Record<string, unknown> }): Call;
}

/** Maps the tools of one request, and the calls in its history and its reply. */
export function createToolMap(tools: readonly Tool[], { prefix = "", dialect = "pi" }: ToolMapOptions = {}): ToolMap {
  const room = MAX_LENGTH - prefix.length;
  const wireName = (name: string): string => prefix + (isOrdinary(name, room) ? name : derive(name, room));
  const active = new Map(tools.map((tool) => [tool.name, tool]));
  const wrapped = new Set([...active.values()].filter(({ parameters }) => needsWrapper(parameters)));
  const piNames = new Map(tools.map(({ name }) => [wireName(name), name]));
  const translatable = BUILTINS.filter((builtin) => hasPiParameters(builtin, active.get(builtin.piName)?.parameters));
  const offered = dialect === "claude" ? translatable.filter(({ claudeName }) => !active.has(claudeName)) : [];

  function translate(builtin: Builtin, input: JsonObject): Translation {
    if (translatable.includes(builtin)) return toPi(builtin, input, offered.includes(builtin) ? "offered" : "habit");
    const advice = active.has(builtin.piName)
      ? `Call ${wireName(builtin.piName)} with the parameters that it lists.`
      : "Use one of the tools that you were given.";
    return refuse(`${builtin.claudeName} is not available. ${advice}`);
  }

  function fromWire({ name: called, input }: { name: string; input: JsonObject }): Call {
    const name = piNames.get(called) ?? (active.has(called) ? called : withoutPrefix(called, prefix));
    const tool = active.get(name);
    if (tool) {
      const builtin = translatable.find(({ piName }) => piName === name);
      if (!builtin || !usesClaudeKeys(builtin, input))
        return { name, arguments: unwrapArguments(tool.parameters, input) };
      return toCall(builtin, toPi(builtin, input, "pi-name"), { name: refusedName(builtin), arguments: input });
    }
    const builtin = BUILTINS.find(({ claudeName }) => claudeName === name);
    return builtin
      ? toCall(builtin, translate(builtin, input), { name, arguments: input })
      : { name, arguments: input };
  }

  function toWire({ name, arguments: args }: Call): ReturnType<ToolMap["toWire"]> {
    const tool = active.get(name);
    if (isObject(args)) {
      const standIn = offered.find(({ piName }) => piName === name);
      const input = standIn && toClaude(standIn, args);
      if (input) return { name: standIn.claudeName, input };
      for (const builtin of tool ? [] : BUILTINS) {
        if (name === builtin.claudeName) return replayRefused(name, args, translate(builtin, args));
        if (name === refusedName(builtin)) {
          return replayRefused(wireName(builtin.piName), args, toPi(builtin, args, "pi-name"));
        }
      }
    }
    const given = args ?? {};
    return { name: wireName(name), input: (tool && wrapped.has(tool)) || !isObject(given) ? { input: given } : given };
  }

  return {
    definitions: [...active.values()]
      .filter(({ name }) => !offered.some(({ piName }) => piName === name))
      .map(({ name, description, parameters }) => ({
        name: wireName(name),
        // Extensions in plain JavaScript can leave it out.
        description: String(description ?? "").toWellFormed(),
        input_schema: inputSchema(parameters),
      })),
    builtins: offered.map(({ claudeName }) => claudeName),
    wireName,
    toWire,
    fromWire,
  };
}

function withoutPrefix(name: string, prefix: string): string {
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

/** Where a call under pi's own name is stored when it must not run. Claude's name would lose what was called. */
function refusedName({ piName }: Builtin): string {
  return `${piName} (refused)`;
}

function toCall({ piName }: Builtin, translation: Translation, refused: Call): Call {
  return translation.type === "arguments" ? { name: piName, arguments: translation.arguments } : refused;
}

function replayRefused(name: string, input: JsonObject, translation: Translation): ReturnType<ToolMap["toWire"]> {
  if (translation.type === "arguments") return { name, input };
  return { name, input, refusal: `The call was not run. ${translation.reason}` };
}
