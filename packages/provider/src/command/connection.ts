import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { revokeLogin } from "@pi-claude/oauth-transport";
import { printable } from "@pi-claude/user-setup/files";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { PROVIDER } from "../host/host.ts";
import { latestStoredLogin, removeStoredLogin } from "../host/stored-login.ts";
import type { Parts } from "../request/answer.ts";
import { short } from "../words.ts";
import { type Line, type Report, type Rows, refusal } from "./report.ts";

const HOW = "/claude transport cli, or /claude transport oauth";
const STILL_VALID = "Its tokens may work until they expire, or until you end the session at the issuer.";

/** The transport in use, its sign-in and who pays. With `usage`, the plan's limits are brought up to date too. */
export async function connection({ settings, backends }: Parts, ctx: ExtensionContext, usage = false): Promise<Rows> {
  const { blocked } = settings.loaded;
  if (blocked) return { lines: [["Problem", blocked]], failed: true };
  const { model } = ctx;
  const { rows, payer, problem } = await backends.current.connection({ model: model?.id, usage });
  if (problem) return { lines: [...rows, ["Problem", problem]], failed: true };
  return { lines: [...rows, ...whoPays(model, payer)] };
}

/** While pi uses another provider, our sign-in has no part in it. */
export function whoPays(model: { provider: string } | undefined, payer: string | undefined): Line[] {
  if (!model || model.provider === PROVIDER) return payer ? [["Who pays", payer]] : [];
  return [["Who pays", `pi's own sign-in for provider "${printable(model.provider)}", whose model is selected`]];
}

/** Shows the transport, or switches it. Either way it says who pays. */
export async function transport(parts: Parts, ctx: ExtensionContext, args: string): Promise<Report> {
  const { settings, backends } = parts;
  const wanted = args ? backends.named(args.toLowerCase()) : backends.current;
  if (!wanted) return refusal(`Use ${HOW}.`);
  if (settings.loaded.blocked) return connection(parts, ctx);
  if (wanted === backends.current) {
    const { lines, failed } = await connection(parts, ctx);
    return { lines: [...lines, ["Set by", settings.transportSource ?? "default"], ["To switch", HOW]], failed };
  }

  const before = ctx.model;
  settings.switchTransport(wanted.name);
  const { lines, failed } = await connection(parts, ctx);
  const notes: Line[] = [];
  const after = before?.provider === PROVIDER ? ctx.modelRegistry.find(PROVIDER, before.id) : undefined;
  if (after && after.contextWindow !== before?.contextWindow) {
    notes.push(["Context", `the window is now ${short(after.contextWindow)} tokens`]);
  }
  const done = `Switched to ${wanted.name} until pi exits. To keep it, set "transport" in claude.json.`;
  return { lines: [done, "", ...lines, ...notes], failed };
}

/** Ends the login stored in pi. The claude program's own login is not ours to touch. */
export async function logout({ backends }: Parts, ctx: ExtensionContext): Promise<Report> {
  const stored = latestStoredLogin(ctx);
  if (!stored) return { lines: ["pi has no login stored for Claude.", backends.current.afterLogout()] };
  // An issuer that is out of reach must not keep the user logged in.
  const revoked = await revokeLogin(stored).catch(ClaudeError.from);
  await removeStoredLogin(ctx);
  const failed = typeof revoked !== "boolean";
  const outcome = failed
    ? `The login is removed from pi, but was not revoked. ${revoked.message} ${STILL_VALID}`
    : revoked
      ? "The login is revoked at its issuer and removed from pi."
      : `The login is removed from pi. It names no endpoint to revoke it at. ${STILL_VALID}`;
  return { lines: [outcome, backends.current.afterLogout()], failed };
}
