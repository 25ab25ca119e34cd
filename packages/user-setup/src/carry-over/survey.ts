import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { fieldsOf } from "../files/json.ts";
import { counted, printable } from "../files/text.ts";
import { rulesIn } from "../settings/permission-rules.ts";
import type { Part, Shared, Survey } from "./part.ts";
import type { CarryOverCheck } from "./report.ts";
import type { Kind } from "./settings.ts";

/** What Claude Code has of these kinds, each kind once. */
export function surveyOf(kinds: Kind[], parts: Part[], shared: Shared, ctx: ExtensionContext): Survey[] {
  const all = parts.flatMap((part) => part.survey(kinds, ctx));
  const others = all.filter(({ kind }) => kind !== "plugins");
  if (!kinds.includes("plugins")) return others;
  const { plugins, leftOut } = shared.plugins(ctx);
  const ids = [...plugins, ...leftOut.filter(({ type }) => type === "waiting")].map(({ id }) => printable(id));
  if (ids.length === 0) return others;
  const servers = plugins.flatMap((plugin) => Object.keys(plugin.servers)).length;
  return [
    ...others,
    {
      kind: "plugins",
      found: counted(ids.length, "plugin"),
      names: ids,
      text: all.find(({ kind }) => kind === "plugins")?.text ?? "",
      // Only a server that runs can tell them.
      ...(servers > 0 && { uncounted: `the tools of ${counted(servers, "MCP server")}` }),
    },
  ];
}

/** The rules and the hooks, which add nothing to a request by themselves. */
export function surveyGuards(shared: Shared, ctx: ExtensionContext): Survey[] {
  const files = shared.place.settings.files();
  const { plugins } = shared.plugins(ctx);
  const hooks = [...files.map(({ fields }) => fieldsOf(fields.hooks)), ...plugins.flatMap((plugin) => plugin.hooks)]
    .flatMap((events) => Object.values(events).flat())
    .flatMap((group) => fieldsOf(group).hooks ?? []).length;
  const rules = rulesIn(files).length;
  const surveys: (Survey | false)[] = [
    rules > 0 && { kind: "permissions", found: counted(rules, "deny or ask rule"), text: "" },
    hooks > 0 && { kind: "hooks", found: counted(hooks, "hook"), text: "", uncounted: "what hooks tell the model" },
  ];
  return surveys.filter((survey) => survey !== false);
}

/** The doctor's row for what is there and turned off. */
export function unusedRows(unused: Survey[]): CarryOverCheck[] {
  if (unused.length === 0) return [];
  const list = unused.map(({ kind, found, names }) => `${kind} (${names?.join(", ") ?? found})`).join(", ");
  return [
    {
      result: "note",
      name: "Carry-over",
      detail: `Found, but off in pi: ${list}.`,
      remedy: "To choose, run /claude setup.",
    },
  ];
}
