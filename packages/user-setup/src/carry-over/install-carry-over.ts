import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { afterStart } from "../after-start.ts";
import { offerOnce } from "./offer.ts";
import { CarryOverSession } from "./session.ts";
import type { CarryOverCheck, CarryOverOptions } from "./types.ts";

export interface CarryOver {
  /** What came along and what did not. */
  check(ctx: ExtensionContext): Promise<CarryOverCheck[]>;
  /** pi's system prompt as the next run will have it, for preparing a request ahead of that run. */
  completePrompt(prompt: string, ctx: ExtensionContext): Promise<string>;
  /** False until the user's first prompt. On pi 0.73, a run that an extension starts before then lacks the instructions. */
  hasAddedToPrompt(): boolean;
}

/** Brings Claude Code's instructions, skills and commands into pi. */
export function installCarryOver(pi: ExtensionAPI, options: CarryOverOptions): CarryOver {
  let opened: CarryOverSession | undefined;
  let offered = false;
  let hasAdded = false;

  function open(ctx: ExtensionContext): CarryOverSession {
    opened ??= new CarryOverSession(pi, ctx.cwd, options);
    return opened;
  }

  function ifOn(ctx: ExtensionContext): CarryOverSession | undefined {
    const { instructions, skills, commands } = options.settings();
    return instructions || skills || commands ? open(ctx) : undefined;
  }

  function offer(ctx: ExtensionContext): void {
    if (offered || ctx.model?.provider !== options.provider) return;
    offered = true;
    if (!options.signal.aborted) offerOnce(ctx.cwd, options);
  }

  pi.on("session_start", (_event, ctx) => afterStart(options.signal, async () => offer(ctx)));
  pi.on("resources_discover", async (_event, ctx) => {
    const { skills, commands } = options.settings();
    return skills || commands ? open(ctx).discover(ctx) : undefined;
  });
  pi.on("input", (event, ctx) => opened?.expand(event, ctx));
  pi.on("before_agent_start", async (event, ctx) => {
    hasAdded = true;
    offer(ctx);
    return ifOn(ctx)?.addToPrompt(event);
  });
  pi.on("context", (event, ctx) => opened?.addToMessages(event, ctx));
  pi.on("tool_result", (event, ctx) => opened?.addToResult(event, ctx));
  pi.on("turn_start", () => opened?.startTurn());

  return {
    check: async (ctx) => open(ctx).check(),
    completePrompt: async (prompt, ctx) => ifOn(ctx)?.completePrompt(prompt) ?? prompt,
    hasAddedToPrompt: () => hasAdded,
  };
}
