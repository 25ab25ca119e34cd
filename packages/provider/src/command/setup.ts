import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import { type Config, quoteKey } from "../config/index.ts";
import { saveCarryOver } from "../config/save-carry-over.ts";
import type { Parts } from "../request/answer.ts";
import { sharedState } from "../session/shared-state.ts";
import { short } from "../words.ts";
import { tokensOf } from "./costs.ts";
import { type Line, layOut, type Report, refusal } from "./report.ts";

type CarryOver = Config["carryOver"];
type Key = keyof CarryOver;

interface Found {
  key: Key;
  /** What there is, and what it costs. */
  words: string;
}

const HOW = "/claude setup all, /claude setup none, or name those to use, as in /claude setup skills commands";
const CHOICES = { all: "Use all of it", some: "Choose one by one", none: "Use none of it" };
const WIDTH = 76;

/** Shows what Claude Code has here, lets the user pick, and saves that. `args` can make the choice beforehand. */
export async function setup(parts: Parts, ctx: ExtensionCommandContext, args: string): Promise<Report | undefined> {
  const current = parts.settings.config.carryOver;
  const words: string[] = args.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (words.length > 0) {
    const whole = words.length === 1 && ["all", "none"].includes(words[0] ?? "");
    const unknown = whole ? undefined : words.find((word) => !Object.hasOwn(current, word));
    if (unknown) return refusal(`${quoteKey(unknown)} is not one of ${Object.keys(current).join(", ")}. Use ${HOW}.`);
    return save(
      parts,
      ctx,
      each(current, (key) => words.includes("all") || words.includes(key)),
    );
  }

  const found = await find(parts, ctx);
  if (found.length === 0)
    return { lines: ["Claude Code has nothing here to bring over. MCP servers need no setting."] };
  const lines: Line[] = [
    "Found for Claude Code, with what it adds to each request:",
    "",
    ...found.map(({ key, words }): Line => [`${current[key] ? "on " : "off"}  ${key}`, words]),
  ];
  if (!ctx.hasUI) return { lines: [...lines, "", `To choose, run ${HOW}.`] };
  const wanted = await ask(ctx, layOut(lines, WIDTH), found, current);
  if (parts.session.signal.aborted) return undefined;
  return wanted ? save(parts, ctx, wanted) : { lines: ["Nothing was changed."] };
}

async function find({ carryOver, settings }: Parts, ctx: ExtensionCommandContext): Promise<Found[]> {
  const surveys = await carryOver.survey(ctx);
  return (Object.keys(settings.config.carryOver) as Key[]).flatMap((key) => {
    const survey = surveys.find(({ kind }) => kind === key);
    if (!survey) return [];
    const tokens = tokensOf(ctx, survey.text);
    const rest = survey.uncounted ? `, beyond ${survey.uncounted}` : "";
    return { key, words: `${survey.found}: ${tokens > 0 ? `about ${short(tokens)}` : "no"} tokens${rest}` };
  });
}

/** Undefined if the user leaves a dialog. */
async function ask(
  { ui }: ExtensionCommandContext,
  overview: string,
  found: Found[],
  current: CarryOver,
): Promise<CarryOver | undefined> {
  const choice = await ui.select(overview, Object.values(CHOICES));
  if (choice === CHOICES.all || choice === CHOICES.none) return each(current, () => choice === CHOICES.all);
  if (choice !== CHOICES.some) return undefined;
  const wanted = { ...current };
  for (const { key, words } of found) {
    const answer = await ui.select(`Use your ${key}? ${words}`, ["Yes", "No"]);
    if (answer === undefined) return undefined;
    wanted[key] = answer === "Yes";
  }
  return wanted;
}

async function save({ settings }: Parts, ctx: ExtensionCommandContext, wanted: CarryOver): Promise<Report | undefined> {
  const path = join(settings.places.agentDir, "claude.json");
  const problem = saveCarryOver(path, wanted);
  if (problem) return refusal(`Nothing was saved. ${problem}`);
  const on = Object.entries(wanted).flatMap(([key, isOn]) => (isOn ? key : []));
  const saved = `Saved in ${path}. On: ${on.join(", ") || "none"}.`;
  if (!ctx.hasUI || isDeepStrictEqual(wanted, settings.config.carryOver)) return { lines: [saved] };
  if (!ctx.isIdle()) return { lines: [`${saved} To use it, run /reload when this turn has ended.`] };
  // A reload ends this copy of the extension, and the TUI draws its screen anew.
  sharedState().afterReload = saved;
  await ctx.reload();
  return undefined;
}

function each(keys: CarryOver, isOn: (key: string) => boolean): CarryOver {
  return Object.fromEntries(Object.keys(keys).map((key) => [key, isOn(key)])) as CarryOver;
}
