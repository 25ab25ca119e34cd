// What this package uses of pi 1.10 and later, and pi 0.73 lacks. Three more things are done on every pi for the sake of
// 0.73. It starts a run that an extension asks for without `before_agent_start`, hence `Mcp.ready` and
// `hasAddedToPrompt`. It draws a tool's call without its arguments, hence `renderers`. And it redraws its terminal after
// `withSession`, so `importSession` gives its notice later. It also ends a run without waiting for the handlers of
// `turn_end`, hence `StopHooks.beforeShutdown`.

import type {
  BeforeAgentStartEvent,
  ExtensionAPI,
  ExtensionContext,
  SessionCompactEvent,
  ToolResultEvent,
} from "@mariozechner/pi-coding-agent";

export type NewerApi = ExtensionAPI & {
  getMcpServers?(): { name: string; config: unknown }[];
  registerMcpServer?(name: string, config: object): void;
  unregisterMcpServer?(name: string): void;
  getPendingNamespaces?(): { namespace: { name: string }; ready: Promise<unknown> }[];
};

export interface NewerTool {
  name: string;
  exposure?: string;
  namespace?: { name: string; aliases?: readonly string[] };
}

export type NewerContext = ExtensionContext & {
  isProjectTrusted?(): boolean;
};

/** pi 0.73 trusts every project, and has no way for the user to say so. */
export function isTrustedByUser(ctx: NewerContext, trustsProject: (ctx: ExtensionContext) => boolean): boolean {
  return ctx.isProjectTrusted !== undefined && trustsProject(ctx);
}

export const USE_PIS_CLIENT = "Use pi 1.10 or later with its own MCP client on, which then runs this server.";

/** pi 1.10 builds the prompt from options that a handler may change, unless another extension has replaced it. */
export function isBuiltFromOptions({ systemPromptOptions: options }: BeforeAgentStartEvent): boolean {
  return "sections" in options && !("forceSystemPrompt" in options && options.forceSystemPrompt !== undefined);
}

/** Returns the prompt, where it cannot be changed through the options. */
export function addSection(
  event: BeforeAgentStartEvent,
  section: string,
  name: string,
): { systemPrompt: string } | undefined {
  if (!isBuiltFromOptions(event)) return { systemPrompt: withSection(event.systemPrompt, section, name) };
  const { sections = {} } = event.systemPromptOptions as { sections?: Record<string, string> };
  sections[name] = section;
  return undefined;
}

/** Adds our section as pi 1.10 does. */
export function withSection(prompt: string, section: string, name: string): string {
  return section ? `${prompt}\n\n<${name}>\n${section}\n</${name}>` : prompt;
}

const INTRODUCTION = "Project-specific instructions and guidelines:\n\n";

/** How pi 1.10 and pi 0.73 write their context files. `next` finds what follows them, or would. */
const CONTEXT_FORMS = {
  current: {
    head: `\n\n<project_context>\n${INTRODUCTION}`,
    tail: "\n</project_context>",
    next: /\n\n<(?:skills|model|cwd)>\n/,
    opening: (path: string) => `<project_instructions path="${path}">\n`,
    closing: "\n</project_instructions>",
  },
  old: {
    head: `\n\n# Project Context\n\n${INTRODUCTION}`,
    tail: "\n\n",
    next: /\n\nThe following skills provide specialized instructions|\nCurrent date: .*\nCurrent working directory: /,
    opening: (path: string) => `## ${path}\n\n`,
    closing: "",
  },
};

export function contextFormOf(prompt: string): (typeof CONTEXT_FORMS)["current"] {
  return CONTEXT_FORMS[!prompt.includes("\n<cwd>\n") && prompt.includes("\nCurrent date: ") ? "old" : "current"];
}

interface Declaring {
  toolsAdded?: { name: string }[];
  toolsRemoved?: { name: string }[];
}

/** pi 1.10 declares tools in the conversation's system messages. This keeps some out of every later request. */
export function withholdFromRequests(pi: ExtensionAPI, names: () => string[]): void {
  const without = (tools: { name: string }[]): object[] => tools.filter(({ name }) => !names().includes(name));
  const on = pi.on as (name: string, handler: (event: { messages: Declaring[] }) => object) => void;
  on("context_with_system", ({ messages }) => ({
    messages: messages.map((message) => ({
      ...message,
      ...(message.toolsAdded && { toolsAdded: without(message.toolsAdded) }),
      ...(message.toolsRemoved && { toolsRemoved: without(message.toolsRemoved) }),
    })),
  }));
}

/** Whether the run goes on with the request that was too long. pi 0.73 ends the run first. */
export function willRetry(event: SessionCompactEvent): boolean {
  return "willRetry" in event && event.willRetry === true;
}

export function isCalledByScript(event: ToolResultEvent): boolean {
  return "parentToolCallId" in event && Boolean(event.parentToolCallId);
}

/**
 * Whether a model is the provider's, or a virtual one that has sent it a request. Where a virtual model will send a
 * request cannot be asked beforehand.
 */
export function routesTo(provider: string, ctx: ExtensionContext, model = ctx.model): boolean {
  if (model?.provider === provider) return true;
  if (model?.api !== "pi-virtual") return false;
  const branch = ctx.sessionManager.getBranch();
  return branch
    .slice(branch.findLastIndex(({ type }) => type === "model_change") + 1)
    .some(
      (entry) => entry.type === "message" && entry.message.role === "assistant" && entry.message.provider === provider,
    );
}

/** The working folder that a system prompt of pi's names: pi 1.10 in a section, and pi 0.73 on a line. */
export function folderNamedIn(prompt: string): string | undefined {
  return [...prompt.matchAll(/^(?:<cwd>\n|Current working directory: )(.+)$/gm)].at(-1)?.[1];
}
