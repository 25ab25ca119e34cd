// What `/claude hooks` and the doctor show.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { codeOf, type Outcome, parseAction, refused } from "../approvals.ts";
import { fieldsOf, isFields } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { CarryOverCheck } from "../setup.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { type FoundHooks, isWaiting, type ProjectHooks } from "./find-hooks.ts";

const USAGE = "Usage: /claude hooks [approve [code] | revoke]";

const quote = (value: unknown): string => printable(JSON.stringify(value));

/** Carries out `/claude hooks <args>`, and returns what happened and how things then stand. */
export async function runCommand(
  dispatcher: Pick<Dispatcher, "find" | "approvals">,
  args: string,
  ctx: ExtensionContext,
): Promise<Outcome> {
  const given = parseAction(args);
  if (!given) return refused(USAGE);
  const { action, code } = given;
  const found = dispatcher.find();
  const { projects } = found;
  if (action === "") return { text: describe(found), failed: projects.some(isWaiting) };

  let outcome: Outcome;
  if (projects.length === 0) outcome = refused("This project has no hooks that you can approve.");
  else if (action === "revoke") outcome = dispatcher.approvals.revoke(projects);
  else
    outcome = await dispatcher.approvals.approve(projects, code, ctx, (one) => [
      "Approve these hooks?",
      describeProject(one),
    ]);
  return { ...outcome, text: `${outcome.text}\n\n${describe(dispatcher.find())}` };
}

/** Safe to paste in public: it quotes no command, matcher or variable. */
export function checkRows({ hooks, projects, unused, off }: FoundHooks): CarryOverCheck[] {
  const name = "Hooks";
  const counts = [...new Set(hooks.map(({ event }) => event))].map(
    (event) => `${hooks.filter((hook) => hook.event === event).length} for ${event}`,
  );
  const rows: CarryOverCheck[] = [
    { result: "ok", name, detail: counts.length > 0 ? `${counts.join(", ")}.` : "None runs." },
  ];
  if (off) rows.push({ result: "note", name, detail: off });
  for (const project of projects.filter(isWaiting)) {
    const detail = `Those in ${project.name} ${project.approval === "changed" ? "have changed" : "are not approved"}.`;
    rows.push({ result: "fix", name, detail, remedy: "Read them with /claude hooks." });
  }
  for (const file of new Set(unused.map((each) => each.file))) {
    const own = unused.filter((each) => each.file === file);
    const detail = `No effect in pi, in ${file.name}: ${[...new Set(own.map(({ what }) => what))].join("; ")}.`;
    rows.push({ result: own.some(({ isMistake }) => isMistake) ? "fix" : "note", name, detail });
  }
  return rows;
}

function describe(found: FoundHooks): string {
  const lines = found.hooks.map(({ name, matcher, condition, command, args = [] }) => {
    const when = [matcher && `, for ${quote(matcher)}`, condition && `, if ${quote(condition)}`].join("");
    return `  ${name}${when}: ${[command, ...args].map(quote).join(" ")}`;
  });
  const notes = checkRows({ ...found, projects: [] }).flatMap(({ result, detail }) => (result === "ok" ? [] : detail));
  const open = found.projects
    .filter(({ approval }) => approval !== "approved")
    .flatMap((one) => ["", describeProject(one), "", `To allow exactly this: /claude hooks approve ${codeOf(one)}`]);
  return [lines.length > 0 ? "Hooks that run" : "No hook runs.", ...lines, ...notes, ...open].join("\n");
}

/** All that the approval covers, whole and quoted, so that nothing can hide or pass for our own words. */
function describeProject({ path, content: { hooks, ...rest } }: ProjectHooks): string {
  const events = Object.entries(fieldsOf(hooks)).flatMap(([event, groups]) => [
    `  ${quote(event)}`,
    ...[groups].flat().map((group) => `    ${quote(group)}`),
  ]);
  const others = Object.entries({ ...(!isFields(hooks) && { hooks }), ...rest }).flatMap(([key, value]) =>
    value === undefined ? [] : `  ${key}: ${quote(value)}`,
  );
  return [
    printable(path),
    "asks for these hooks and settings. Hooks run with all of your rights:",
    ...events,
    ...others,
  ].join("\n");
}
