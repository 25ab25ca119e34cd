// What the doctor and the notices say of plugins. It is safe to paste in public.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { CarryOverCheck } from "../carry-over/report.ts";
import { printable } from "../files/text.ts";
import { gapsOf, isWaiting, lossesOf } from "../plugins/command.ts";
import type { FoundPlugins, ProjectPlugins } from "../plugins/types.ts";
import type { News } from "./news.ts";

export function pluginRows({ plugins, leftOut, projects }: FoundPlugins): CarryOverCheck[] {
  const name = "Plugins";
  const note = (id: string, text: string): CarryOverCheck => ({
    result: "note",
    name,
    detail: `${printable(id)}${text}`,
  });
  const ids = plugins.map(({ id }) => printable(id)).join(", ");
  return [
    { result: "ok", name, detail: ids ? `In use: ${ids}.` : "None is in use." },
    ...projects.filter(isWaiting).map((project): CarryOverCheck => {
      return { result: "fix", name, detail: waitOf(project), remedy: "Read it with /claude plugins." };
    }),
    ...leftOut.map(({ id, reason }) => note(id, ` is left out. ${reason}`)),
    ...plugins.flatMap((plugin) => gapsOf(plugin).map((gap) => note(plugin.id, `: ${gap}`))),
  ];
}

/** What waits is said once in a session. What is broken or lost is said once for good. */
export function pluginNotices(
  { plugins, leftOut, projects }: FoundPlugins,
  news: News,
  ctx: ExtensionContext,
): string[] {
  const waits = projects
    .filter(isWaiting)
    .map((project) => `${waitOf(project)} To read and approve it: /claude plugins`);
  const faults = [
    ...leftOut.flatMap(({ id, type, reason }) => (type === "fault" ? `${printable(id)} is left out. ${reason}` : [])),
    ...plugins.flatMap((plugin) => lossesOf(plugin).map((loss) => `${printable(plugin.id)} lacks a part. ${loss}`)),
  ].filter((fault) => news.forGood(`plugin ${fault}`, ctx));
  const again = "This is said only once. /claude plugins shows it again.";
  return [
    ...waits.filter((wait) => news.inSession(wait)),
    ...(faults.length > 0 ? [[...faults.map((fault) => `The plugin ${fault}`), again].join("\n")] : []),
  ];
}

function waitOf({ name, approval }: ProjectPlugins): string {
  const why = approval === "changed" ? "has changed since you approved it" : "needs your approval";
  return `The choice of plugins in ${name} ${why}, and has no effect until then.`;
}
