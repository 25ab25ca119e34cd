import type { ExtensionContext, ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { Fields } from "../../files/json.ts";
import { printable } from "../../files/printable.ts";
import type { ServerTool } from "../client/list-tools.ts";
import type { Server } from "../client/server.ts";
import type { WrapText } from "../types.ts";
import type { Save } from "./bound-text.ts";
import { convertResult, textOf } from "./convert-result.ts";
import { renderers } from "./render.ts";
import { toolName } from "./tool-name.ts";
import { unchecked } from "./unchecked.ts";

export function defineTool(
  serverName: string,
  server: Server,
  tool: ServerTool,
  { save, wrapText }: { save: Save; wrapText: WrapText },
): ToolDefinition {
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
      const result = await server.call(tool, args as Fields, { signal, onProgress });
      const content = convertResult(result, save);
      // The one way to mark a result as an error on both hosts.
      if (result.isError) throw new Error(textOf(content));
      return { content, details: {} };
    },
  };
}

async function askPerson(ctx: ExtensionContext, name: string, args: unknown, signal?: AbortSignal): Promise<void> {
  if (!ctx.hasUI) throw new Error("Not run: this tool needs the user's consent, and nobody can be asked in this mode.");
  const question = `Its server wants your consent to each call.\n${printable(JSON.stringify(args))}`;
  if (!(await ctx.ui.confirm(`Run ${name}?`, question, { signal }))) throw new Error("Not run: the user declined.");
}
