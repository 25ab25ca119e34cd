// What to tell a user who has to run the CLI themselves.
import { statSync } from "node:fs";
import { ClaudeError, type Handshake } from "@pi-claude/wire-protocol";
import { findClaude, findProgram } from "../process/find-program.ts";
import { variable } from "../process/system-names.ts";
import { nameOf, wayOut } from "../version.ts";
import { type CliPlace, folderOfProcess, withAccountFolder } from "./claude-folder.ts";
import { isSignedOut } from "./handshake.ts";
import { SignedInReader } from "./signed-in.ts";

/**
 * How to run the program that we run, on the account that we use, such as `"claude auth login" in a terminal`.
 * @internal
 */
export function byHand(args: string, { settings = {}, env }: CliPlace): string {
  const found = findClaude(settings.command, env);
  const idOf = (file = ""): number | undefined => statSync(file, { throwIfNoEntry: false })?.ino;
  const isOnPath = !found || idOf(found) === idOf(findProgram("claude", env));
  const folder = variable(withAccountFolder(env, settings), "CLAUDE_CONFIG_DIR") || undefined;
  const unset = !folder && Boolean(variable(env, "CLAUDE_CONFIG_DIR"));
  return commandLine({ program: isOnPath ? "claude" : found, args, folder, unset }, process.platform);
}

interface Command {
  program: string;
  args: string;
  /** The text of `CLAUDE_CONFIG_DIR`. */
  folder?: string;
  /** The user's terminal has that variable, and the program must not. */
  unset?: boolean;
}

export function commandLine({ program, args, folder, unset }: Command, platform: NodeJS.Platform): string {
  const line = (...words: (string | false | undefined)[]): string => `"${words.filter(Boolean).join(" ")}"`;
  if (platform !== "win32") {
    const word = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
    const before = folder ? `CLAUDE_CONFIG_DIR=${word(folder)}` : unset && "env -u CLAUDE_CONFIG_DIR";
    return `${line(before, word(program), args)} in a terminal`;
  }
  // PowerShell also ends a string at a curly quote.
  const word = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  const before = (folder || unset) && `$env:CLAUDE_CONFIG_DIR=${folder ? word(folder) : "$null"};`;
  const isPlain = program === "claude";
  const where = isPlain && !before ? "a terminal" : "PowerShell";
  return `${line(before, isPlain ? program : `& ${word(program)}`, args)} in ${where}`;
}

/**
 * What to do about a CLI that reports no sign-in. If it has been given one, it may be a version that reads none, as with
 * `--bare`, and a new login would not help. Its handshake is the same as when that login has ended.
 * @internal
 */
export function signInRemedy(place: CliPlace, version: string | undefined): string {
  const env = withAccountFolder(place.env, place.settings ?? {});
  if (variable(env, "CLAUDE_CODE_OAUTH_TOKEN")) {
    return `${nameOf(version)} does not use CLAUDE_CODE_OAUTH_TOKEN when pi starts it. ${wayOut(version)}`;
  }
  const stored = new SignedInReader().read(folderOfProcess({ env, cwd: place.cwd }).stateFile);
  if (!stored) return `Run ${byHand("auth login", place)}.`;
  return (
    `${nameOf(version)} knows your account, but uses no login. Start ${byHand("", place)}, and sign in there if it ` +
    `asks. If it is signed in there, it does not read its login when pi starts it. ${wayOut(version)}`
  );
}

/** A request failed for want of a sign-in. `reason` is in the CLI's words. */
export class SignedOutError extends ClaudeError {
  readonly #reason: string;

  constructor(reason: string) {
    super("signed_out", `The claude program is not signed in (${reason}).`);
    this.#reason = reason;
  }

  withRemedy(place: CliPlace, handshake: Handshake = {}): ClaudeError {
    // Any other reason is about a login or token that the CLI did read.
    const remedy =
      isSignedOut(handshake) && this.#reason.startsWith("Not logged in")
        ? signInRemedy(place, handshake.claude_code_version)
        : `Run ${byHand("auth login", place)}, or check the token that you gave it.`;
    return new ClaudeError(this.code, `${this.message} ${remedy} ANTHROPIC_API_KEY counts only with cli.useApiKey.`);
  }
}
