import type { Tool } from "@mariozechner/pi-ai";
import { createToolMap, type ToolMap, type ToolMapOptions } from "@pi-claude/tool-mapping";
import { contentBlocks, type MessagesRequest, type ToolDefinition } from "@pi-claude/wire-protocol";
import type { Context } from "./pi-types.ts";

/** How a transport offers tools. */
export interface ToolRules extends ToolMapOptions {
  /** A tool whose `constrainedSampling.strict` is one of these is sent as not strict. */
  loosened: readonly ("prefer" | "require")[];
}

export interface ToolTranslation {
  tools: ToolMap;
  /** Some of the context's tools, with their names and schemas as the service takes them. */
  declare(list: Tool[] | undefined): Tool[] | undefined;
  /** pi's converter drops most keywords at the root of a schema that is not strict. This puts them back. */
  restoreSchemas(request: MessagesRequest): void;
}

export function translateTools(context: Context, rules: ToolRules): ToolTranslation {
  // Withdrawn tools count too, so that withdrawing one changes nothing earlier in the request.
  const declared = context.messages.flatMap((message) => (message.role === "system" && message.toolsAdded) || []);
  const tools = createToolMap([...(context.tools ?? []), ...declared], rules);
  /** Each whole schema, found by its `properties` object, which pi's converter passes on without copying. */
  const schemas = new Map<unknown, ToolDefinition["input_schema"]>();

  function translate(tool: Tool): Tool[] {
    const { constrainedSampling: wish } = tool as { constrainedSampling?: { strict?: "prefer" | "require" } };
    const constrainedSampling = wish?.strict && rules.loosened.includes(wish.strict) ? undefined : wish;
    return createToolMap([tool], { prefix: rules.prefix }).definitions.map(({ name, description, input_schema }) => {
      const parameters = { ...input_schema, properties: input_schema.properties ?? {} };
      schemas.set(parameters.properties, input_schema);
      return { ...tool, name, description, parameters, constrainedSampling } as Tool;
    });
  }

  function restoreSchemas({ tools: listed = [], messages }: MessagesRequest): void {
    const added = messages
      .flatMap((message) => (message.role === "system" ? contentBlocks(message) : []))
      .flatMap((block) => (block.type === "tool_addition" && block.tool.type === "tool_definition" ? block.tool : []));
    for (const definition of [...listed, ...added.map((tool) => tool.definition)]) {
      definition.input_schema = schemas.get(definition.input_schema.properties) ?? definition.input_schema;
    }
  }

  return {
    tools,
    declare: (list) => list && [...new Map(list.map((tool) => [tool.name, tool])).values()].flatMap(translate),
    restoreSchemas,
  };
}
