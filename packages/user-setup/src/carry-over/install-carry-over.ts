import type { ContextEvent, ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { watchPlugins } from "../plugins/find-plugins.ts";
import { ClaudeSettings } from "../settings/claude-settings.ts";
import { afterStart } from "../setup.ts";
import { filesIn } from "./instructions/context-files.ts";
import { Instructions } from "./instructions/instructions.ts";
import { leftBehindRows } from "./left-behind.ts";
import { offerOnce } from "./offer.ts";
import type { Shared, Survey } from "./part.ts";
import { Prompts } from "./prompts/prompts.ts";
import { type CarryOverCheck, Notices } from "./report.ts";
import type { CarryOverOptions, Kind } from "./settings.ts";
import { surveyGuards, surveyOf, unusedRows } from "./survey.ts";

export interface CarryOver {
  /** What came along and what did not. */
  check(ctx: ExtensionContext): Promise<CarryOverCheck[]>;
  /**
   * What Claude Code has of each kind, and what that adds to a request.
   * @internal
   */
  survey(ctx: ExtensionContext): Promise<Survey[]>;
  /**
   * The parts of the next system prompt that hold instructions and memory, and that list skills. pi's own are among them.
   * @internal
   */
  inPrompt(ctx: ExtensionContext): Promise<{ instructions: string; skills: string }>;
  /** pi's system prompt as the next run will have it, for preparing a request ahead of that run. */
  completePrompt(prompt: string, ctx: ExtensionContext): Promise<string>;
  /** False until the user's first prompt. A run that starts without `before_agent_start` then lacks the instructions. */
  hasAddedToPrompt(): boolean;
}

/** pi's own flags that leave a kind out. */
const FLAGS: Record<Kind, string[]> = {
  instructions: ["--no-context-files", "-nc"],
  skills: ["--no-skills", "-ns"],
  commands: ["--no-prompt-templates", "-np"],
  plugins: [],
  memory: ["--no-context-files", "-nc"],
};
const KINDS = Object.keys(FLAGS) as Kind[];

interface Opened {
  shared: Shared;
  instructions: Instructions;
  prompts: Prompts;
}

/** Brings Claude Code's instructions, memory, skills and commands into pi. */
export function installCarryOver(pi: ExtensionAPI, options: CarryOverOptions): CarryOver {
  let opened: Opened | undefined;
  let offered = false;
  let hasAdded = false;

  const isFlaggedOff = (kind: Kind): boolean => FLAGS[kind].some((flag) => process.argv.includes(flag));
  const isOn = (kind: Kind): boolean => options.settings()[kind] === true && !isFlaggedOff(kind);
  const isReplaced = ({ model }: ExtensionContext): boolean =>
    options.settings().replacesPrompt === true && model?.provider === options.provider;

  function open(ctx: ExtensionContext): Opened {
    if (opened) return opened;
    const settings = new ClaudeSettings({ ...options, cwd: ctx.cwd, configDir: options.settings().configDir });
    const { cwd, home, userFolder } = settings;
    const { parseFrontmatter, tidiesPaths } = options;
    const place = { cwd, home, userFolder, settings, parseFrontmatter, tidiesPaths };
    const plugins = options.plugins ?? watchPlugins(settings, options);
    const shared = { options, place, plugins, notices: new Notices(options.notify, place), isOn, isFlaggedOff };
    opened = { shared, instructions: new Instructions(pi, shared, ctx), prompts: new Prompts(pi, shared) };
    return opened;
  }

  async function withRules(ctx: ExtensionContext): Promise<Opened> {
    const parts = open(ctx);
    parts.shared.place.rules = await options.rules?.(ctx);
    return parts;
  }

  const ifOn = async (ctx: ExtensionContext): Promise<Opened | undefined> =>
    KINDS.some(isOn) ? withRules(ctx) : undefined;

  /** A run may go on after its session has been replaced, and pi then throws at any use of `ctx`. */
  const inRun = (): Opened | undefined => (options.signal.aborted ? undefined : opened);

  function offer(ctx: ExtensionContext): void {
    if (offered || ctx.model?.provider !== options.provider) return;
    offered = true;
    if (!options.signal.aborted) offerOnce(() => unused(ctx).length > 0, KINDS.some(isOn), options);
  }

  function survey(kinds: Kind[], ctx: ExtensionContext): Survey[] {
    const { shared, instructions, prompts } = open(ctx);
    return surveyOf(kinds, [instructions, prompts], shared, ctx);
  }

  /** Rules and hooks that are off get a warning of their own. */
  function unused(ctx: ExtensionContext): Survey[] {
    return survey(
      KINDS.filter((kind) => !options.settings()[kind]),
      ctx,
    );
  }

  async function completePrompt(prompt: string, ctx: ExtensionContext): Promise<string> {
    const parts = await ifOn(ctx);
    return parts ? parts.prompts.completePrompt(parts.instructions.completePrompt(prompt, ctx), ctx) : prompt;
  }

  /** Where pi's prompt is not sent, what the `claude` program does not read by itself goes ahead of the conversation. */
  async function addAhead(
    { messages }: ContextEvent,
    ctx: ExtensionContext,
  ): Promise<Pick<ContextEvent, "messages"> | undefined> {
    if (!inRun() || !isReplaced(ctx)) return undefined;
    const { instructions, prompts } = await withRules(ctx);
    const content = [instructions.withoutPrompt(ctx), prompts.withoutPrompt(ctx)].filter(Boolean).join("\n\n");
    return content ? { messages: [{ role: "user", content, timestamp: 0 }, ...messages] } : undefined;
  }

  pi.on("session_start", (_event, ctx) => afterStart(options.signal, async () => offer(ctx)));
  pi.on("resources_discover", (_event, ctx) => (KINDS.some(isOn) ? open(ctx).prompts.discover(ctx) : undefined));
  pi.on("input", async (event, ctx) => (await ifOn(ctx))?.prompts.expand(event, ctx));
  pi.on("before_agent_start", async (event, ctx) => {
    hasAdded = true;
    offer(ctx);
    return (await ifOn(ctx))?.instructions.addToPrompt(event, ctx);
  });
  pi.on("before_agent_start", async (event, ctx) => (await ifOn(ctx))?.prompts.addToPrompt(event, ctx));
  pi.on("context", addAhead);
  pi.on("tool_result", (event, ctx) => inRun()?.prompts.addToResult(event, ctx));
  pi.on("tool_result", (event, ctx) => inRun()?.instructions.addToResult(event, ctx));
  pi.on("turn_start", (_event, ctx) => inRun()?.instructions.startTurn(ctx));
  pi.on("turn_start", () => inRun()?.prompts.startTurn());

  return {
    async check(ctx) {
      const { shared, instructions, prompts } = await withRules(ctx);
      await prompts.prepareReport();
      return [
        ...instructions.check(ctx),
        ...prompts.check(ctx),
        ...unusedRows(unused(ctx)),
        ...leftBehindRows(shared.place),
      ];
    },
    async survey(ctx) {
      const { shared, prompts } = await withRules(ctx);
      await prompts.prepareReport();
      return [...survey(KINDS, ctx), ...surveyGuards(shared, ctx)];
    },
    async inPrompt(ctx) {
      const prompt = await completePrompt(ctx.getSystemPrompt(), ctx);
      const pisSkills = isReplaced(ctx) ? "" : (/<available_skills>.*<\/available_skills>/s.exec(prompt)?.[0] ?? "");
      return { instructions: filesIn(prompt), skills: pisSkills + open(ctx).prompts.withoutPrompt(ctx) };
    },
    completePrompt,
    hasAddedToPrompt: () => hasAdded,
  };
}
