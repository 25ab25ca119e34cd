import type { ExtensionContext, ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { Fields } from "../../files/json.ts";
import { digestOf, printable, textOf } from "../../files/text.ts";
import type { ServerTool } from "../client/list-tools.ts";
import type { Server } from "../client/server.ts";
import { plainName } from "../config/plugin-servers.ts";
import type { WrapText } from "../types.ts";
import { convertResult } from "./convert-result.ts";
import { renderers } from "./render.ts";
import { saveResult } from "./saved-results.ts";

const RESTARTED = "[The server was restarted before this call. What it held in memory is gone.]";

export function defineTool(serverName: string, server: Server, tool: ServerTool, wrapText: WrapText): ToolDefinition {
  const name = toolName(serverName, tool.name);
  return {
    name,
    label: name,
    description: tool.description,
    ...unchecked(tool.parameters),
    ...renderers(name, wrapText),
    // pi shows one dialog at a time.
    ...(tool.needsPerson && { executionMode: "sequential" }),
    async execute(_id, args, signal, onUpdate, ctx) {
      if (tool.needsPerson) await askPerson(ctx, name, args, signal);
      const onProgress = (text: string): void => onUpdate?.({ content: [{ type: "text", text }], details: {} });
      const { result, restarted } = await server.call(tool, args as Fields, { signal, onProgress });
      const content = convertResult(result, saveResult);
      if (restarted) content.unshift({ type: "text", text: RESTARTED });
      // The one way to mark a result as an error on both hosts.
      if (result.isError === true) throw new Error(textOf(content));
      return { content, details: {} };
    },
  };
}

async function askPerson(ctx: ExtensionContext, name: string, args: unknown, signal?: AbortSignal): Promise<void> {
  if (!ctx.hasUI) throw new Error("Not run: this tool needs the user's consent, and nobody can be asked in this mode.");
  const question = `Its server wants your consent to each call.\n${printable(JSON.stringify(args))}`;
  if (!(await ctx.ui.confirm(`Run ${name}?`, question, { signal }))) throw new Error("Not run: the user declined.");
}

/** The API's 64 characters, less the prefix that a transport may add. */
const MAX_LENGTH = 64 - "mcp__pi__".length;
const MIN_SERVER_LENGTH = 10;
const PLAIN_SERVER = /^[a-zA-Z0-9-]+(?:_[a-zA-Z0-9-]+)*$/;
const ILLEGAL = /[^\w-]/g;

/** `mcp__<server>__<tool>`, as in Claude Code and pi. A name that must change gets a hash, and depends on no other. */
export function toolName(serverName: string, tool: string): string {
  const server = plainName(serverName);
  const name = `mcp__${server}__${tool}`;
  if (name.length <= MAX_LENGTH && PLAIN_SERVER.test(server) && name.search(ILLEGAL) < 0) return name;
  const suffix = `_${digestOf(JSON.stringify([server, tool])).slice(0, 8)}`;
  const room = MAX_LENGTH - suffix.length;
  // The tool's part says more to the model, so the server's is cut first.
  const shortServer = server.slice(0, Math.max(MIN_SERVER_LENGTH, room - `mcp____${tool}`.length));
  return `mcp__${shortServer}__${tool}`.replace(ILLEGAL, "_").slice(0, room) + suffix;
}

/**
 * A schema that the model sees and pi does not enforce, so that the server gets the arguments as they were written.
 * pi would turn `null` into `0`, drop it, or refuse every call over a pattern that JavaScript cannot compile. It has no
 * switch for that. But it checks a call in the same tick as `prepareArguments`, so the schema is empty for that tick.
 */
function unchecked(schema: Fields): Pick<ToolDefinition, "parameters" | "prepareArguments"> {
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
