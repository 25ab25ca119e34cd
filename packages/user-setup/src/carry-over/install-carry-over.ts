import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { afterStart } from "../after-start.ts";
import type { CarryOverSession } from "./session.ts";
import type { CarryOverCheck, CarryOverOptions } from "./types.ts";

export interface CarryOver {
  /** What came along and what did not. */
  check(ctx: ExtensionContext): Promise<CarryOverCheck[]>;
  /** pi's system prompt as the next run will have it, for preparing a request ahead of that run. */
  completePrompt(prompt: string, ctx: ExtensionContext): Promise<string>;
  /** False until the user's first prompt. On pi 0.73, a run that an extension starts before then lacks the instructions. */
  hasAddedToPrompt(): boolean;
}

/** Brings Claude Code's instructions, skills and commands into pi. While all three are off, none of that code loads. */
export function installCarryOver(pi: ExtensionAPI, options: CarryOverOptions): CarryOver {
  let loaded: CarryOverSession | undefined;
  let offered = false;
  let hasAdded = false;

  async function load(ctx: ExtensionContext): Promise<CarryOverSession> {
    if (loaded) return loaded;
    const { CarryOverSession } = await options.load(() => import("./session.ts"));
    loaded ??= new CarryOverSession(pi, ctx.cwd, options);
    return loaded;
  }

  function ifOn(ctx: ExtensionContext): Promise<CarryOverSession> | undefined {
    const { instructions, skills, commands } = options.settings();
    return instructions || skills || commands ? load(ctx) : undefined;
  }

  async function offer(ctx: ExtensionContext): Promise<void> {
    if (offered || ctx.model?.provider !== options.provider) return;
    const { cwd } = ctx;
    const { offerOnce } = await options.load(() => import("./offer.ts"));
    offered = true;
    if (!options.signal.aborted) offerOnce(cwd, options);
  }

  pi.on("session_start", (_event, ctx) => afterStart(options.signal, () => offer(ctx)));
  pi.on("resources_discover", async (_event, ctx) => {
    const { skills, commands } = options.settings();
    return skills || commands ? (await load(ctx)).discover(ctx) : undefined;
  });
  pi.on("input", (event, ctx) => loaded?.expand(event, ctx));
  pi.on("before_agent_start", async (event, ctx) => {
    hasAdded = true;
    await offer(ctx);
    return (await ifOn(ctx))?.addToPrompt(event);
  });
  pi.on("context", (event, ctx) => loaded?.addToMessages(event, ctx));
  pi.on("tool_result", (event, ctx) => loaded?.addToResult(event, ctx));
  pi.on("turn_start", () => loaded?.startTurn());

  return {
    check: async (ctx) => (await load(ctx)).check(),
    completePrompt: async (prompt, ctx) => (await ifOn(ctx))?.completePrompt(prompt) ?? prompt,
    hasAddedToPrompt: () => hasAdded,
  };
}
