import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { shortage } from "../launch/process-errors.ts";
import type { PlanStop } from "./stop.ts";

const VERSION = 1;
const REASONS: readonly unknown[] = ["spent", "credits", "not_included"];

/** The stops in one account's folder. Throws for a file that it cannot understand, since that may be a stop too. */
export function readStops(folder: string): PlanStop[] {
  return filesIn(folder).flatMap((path) => {
    try {
      return parse(readFileSync(path, "utf8"));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Another pi has just lifted it.
      if (code === "ENOENT") return [];
      if (code) throw unreadable(path, code);
      throw new ClaudeError(
        "config",
        `Cannot tell whether usage credits would pay: ${path} is damaged, or is from a newer pi-claude. ` +
          'Run "/claude lift" to remove it.',
      );
    }
  });
}

/** Each stop has a file of its own, which appears whole. So two pis can write at once without a lock. */
export function writeStop(folder: string, stop: PlanStop): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, `${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, `${JSON.stringify({ version: VERSION, ...stop })}\n`, { mode: 0o600 });
    renameSync(draft, pathOf(folder, stop));
  } finally {
    rmSync(draft, { force: true });
  }
}

export function removeStop(folder: string, stop: PlanStop): void {
  rmSync(pathOf(folder, stop), { force: true });
}

/** A name that is safe in a path, and from which the parts cannot be read. */
export function digest(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

function pathOf(folder: string, { reason, model }: PlanStop): string {
  return join(folder, `${reason}-${model === undefined ? "all" : digest(model)}.json`);
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^[^.].*\.json$/.test(name) ? join(folder, name) : []));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    // No stop could be written to a folder that is missing or closed to us.
    if (["ENOENT", "ENOTDIR", "EACCES"].includes(code)) return [];
    throw unreadable(folder, code);
  }
}

function unreadable(path: string, code: string): ClaudeError {
  const message = `Cannot tell whether usage credits would pay: ${path} cannot be read (${code}).`;
  return shortage(code) ?? new ClaudeError("config", message);
}

function parse(text: string): PlanStop {
  const { version, reason, model, since, until } = JSON.parse(text.trim());
  const fits = typeof (model ?? "") === "string" && Number.isFinite(since) && Number.isFinite(until ?? 0);
  if (version !== VERSION || !REASONS.includes(reason) || !fits) throw new Error("Not a stop");
  return { reason, model: model ?? undefined, since, until: until ?? undefined };
}
