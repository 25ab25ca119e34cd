import { wayOut } from "@pi-claude/cli-transport";
import { cannotSaveLogin, findClaude, usualPlaces } from "@pi-claude/cli-transport/process";
import type { SelfTestResult } from "@pi-claude/cli-transport/self-test";
import type { Env } from "../../config/index.ts";
import type { Settings } from "../../session/settings.ts";
import { counted } from "../../words.ts";
import type { Check } from "../backend.ts";
import { signInCheck } from "../common.ts";
import type { Asked } from "../limits/plan.ts";
import { PLAN_REFUSED, signInOf } from "./sign-in.ts";

const VARIABLES: readonly string[] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];
const UPDATE = 'Run "claude update".';

export function checkCli(settings: Settings, asked: Asked, planIsRefused: boolean): Check[] {
  const { config, places, loaded } = settings;
  const path = findClaude(config.cli.command, places.env);
  if (!path) {
    const setting = loaded.sources["cli.command"] === "PI_CLAUDE_COMMAND" ? "PI_CLAUDE_COMMAND" : "cli.command";
    const remedy = `Install Claude Code, or set ${setting} to its path.`;
    const detail = `Cannot find or run ${config.cli.command}.${usualPlaces(config.cli.command)}`;
    return [{ result: "fix", name: "Program", detail, remedy }];
  }
  const program: Check = { result: "ok", name: "Program", detail: path };
  if (asked.type === "failed") {
    // The program's own output could hold anything.
    const detail = asked.error.headline ?? asked.error.message;
    const remedy = "Check that it runs in a terminal. /claude status shows the whole error.";
    return [program, { result: "fix", name: "Handshake", detail, remedy }];
  }
  const { claude_code_version: version, account, models = [], history } = asked.cli;
  const checks: Check[] = [
    program,
    version
      ? { result: "ok", name: "Version", detail: `Claude Code ${version}` }
      : { result: "note", name: "Version", detail: "Too old to tell its version.", remedy: UPDATE },
    { result: "ok", name: "Handshake", detail: `It answers, and lists ${counted(models.length, "model")}.` },
  ];
  if (history === "turns") checks.push({ result: "ok", name: "History", detail: "Sent as real turns." });
  if (history === "text") {
    const detail = "Sent as labelled text, without earlier thinking.";
    checks.push({ result: "fix", name: "History", detail, remedy: wayOut(version) });
  }
  for (const detail of asked.cli.drifts ?? []) checks.push({ result: "fix", name: "In use", detail });
  const signIn = signInOf(settings, asked.cli);
  if (planIsRefused && !signIn.problem) {
    const detail = `${signIn.method}; paid by ${PLAN_REFUSED.payer}`;
    checks.push({ result: "fix", name: "Sign-in", detail, remedy: PLAN_REFUSED.remedy });
  } else checks.push(signInCheck("Sign-in", signIn));
  const unsaved = cannotSaveLogin(settings.cliPlace);
  if (unsaved) {
    const remedy = "Make room there, or allow it to write. Until then no spare starts, and a renewed login is lost.";
    checks.push({ result: "note", name: "Folder", detail: unsaved, remedy });
  }
  const passed: Env = { ...places.env, ...(!config.cli.useApiKey && { ANTHROPIC_API_KEY: undefined }) };
  for (const source of [account?.apiKeySource, account?.tokenSource]) {
    if (!source || !VARIABLES.includes(source) || passed[source]) continue;
    const detail = `${source} reaches it from its own settings, not from pi.`;
    checks.push({ result: "note", name: "Sign-in", detail, remedy: 'To stop that, edit "env" in its settings.json.' });
  }
  return checks;
}

export function checkSelfTest({ outcome, reason, findings }: SelfTestResult): Check[] {
  const name = "Self-test";
  if (outcome === "skipped") return [{ result: "note", name, detail: `Skipped. ${reason}` }];
  if (outcome === "unfinished") {
    return [{ result: "fix", name, detail: `It could not finish. ${reason}`, remedy: "Run /claude doctor again." }];
  }
  if (findings.length === 0) return [{ result: "ok", name, detail: "Its requests to a local mock are right." }];
  return findings.map(({ message, remedy }) => ({ result: "fix", name, detail: message, remedy }));
}
