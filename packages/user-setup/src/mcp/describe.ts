import { stripVTControlCharacters } from "node:util";
import { redact } from "@pi-claude/pi-stream";
import { isFields } from "../files/json.ts";
import { printable } from "../files/printable.ts";
import type { Env } from "../types.ts";
import type { Server } from "./client/server.ts";
import { variablesIn } from "./config/parse-entry.ts";
import type { ProjectFile } from "./config/project-files.ts";
import { type Overview, rowsOf, whyNone } from "./report.ts";

const OUTPUT_LINES = 6;
const MIN_SECRET_LENGTH = 6;
/** Any other argument may be a key. */
const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|jar)$/;
const MARKS = { ok: " ", starting: "~", trouble: "!" };

/** The text of `/claude mcp`. */
export function describeOverview(overview: Overview): string {
  const { projects, env } = overview;
  const rows = rowsOf(overview);
  if (rows.length === 0) return whyNone(overview);
  const lines = rows.flatMap(({ name, health, detail, remedy = "", server }) => {
    const output = server?.state.type === "failed" ? lastOutput(server, env) : [];
    // Advice to run this command is of no use in its own output.
    const advice = /^(?:Review it with )?\/claude mcp/.test(remedy) || !remedy ? [] : [remedy];
    return [`${MARKS[health]} ${name}: ${detail}`, ...[...output, ...advice].map((line) => `    ${line}`)];
  });
  for (const project of projects.filter(({ approval }) => approval !== "approved")) {
    lines.push("", describeProject(project), "", `To allow exactly this: /claude mcp approve ${codeOf(project)}`);
  }
  return ["MCP servers", ...lines].join("\n");
}

/** Every field of every server, whole and quoted, so that nothing can hide or pass for our own words. */
export function describeProject({ path, servers }: ProjectFile): string {
  const quote = (value: unknown): string => printable(JSON.stringify(value));
  const lines = Object.entries(servers).flatMap(([name, entry]) => [
    `  ${quote(name)}`,
    ...Object.entries(isFields(entry) ? entry : { entry }).map(
      ([key, value]) => `    ${/^\w+$/.test(key) ? key : quote(key)}: ${quote(value)}`,
    ),
  ]);
  const variables = variablesIn(servers);
  const reads = variables.length > 0 ? [`They are given your ${variables.join(", ")}.`] : [];
  return [printable(path), "asks to run or contact these, with all of your rights:", ...lines, ...reads].join("\n");
}

/** Ties an approval to what was shown. Long enough that a project cannot prepare two files with the same one. */
export function codeOf({ digest }: ProjectFile): string {
  return digest.slice(0, 32);
}

function lastOutput({ output, launch: { endpoint, addedEnv } }: Server, env: Env): string[] {
  if (endpoint.type !== "stdio") return [];
  const values = [
    ...Object.values(endpoint.env),
    ...endpoint.args.map((word) => word.slice(word.indexOf("=") + 1)).filter((word) => !SCRIPT.test(word)),
  ].filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  return redact(stripVTControlCharacters(output), { env: { ...env, ...addedEnv }, values, mark: "[hidden]" })
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^\s+at /.test(line))
    .slice(-OUTPUT_LINES)
    .map((line) => `| ${printable(line.slice(0, 200))}`);
}
