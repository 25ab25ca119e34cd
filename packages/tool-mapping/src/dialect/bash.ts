import { amount, type Builtin, isSet, refuse, run } from "./builtin.ts";

/** The limits that Claude's description announces. */
const CLAUDE_DEFAULT_SECONDS = 120;
const CLAUDE_MAX_SECONDS = 600;

export const bash: Builtin = {
  claudeName: "Bash",
  piName: "bash",
  piParameters: { command: "string", timeout: "number" },
  // pi has no sandbox of Claude's kind, so a command already runs as the last two ask.
  claudeKeys: ["description", "run_in_background", "dangerouslyDisableSandbox", "allowed_domains"],
  correction:
    "Every call starts in the working folder: a `cd` never carries over. The user's aliases and functions are not " +
    "loaded. There is no run_in_background, and nothing notifies you: use `nohup COMMAND > LOG 2>&1 &` and read the log. " +
    "The user sees the command, not its description.",
  toPi(input, origin) {
    if (isSet(input.run_in_background)) {
      return refuse(
        "run_in_background is not supported. Run the command in the foreground, or start it as `nohup COMMAND > LOG 2>&1 &` and read the log later.",
      );
    }
    const timeout = amount(input.timeout);
    if (Number.isNaN(timeout)) return refuse("timeout must be a number from 0 up.");
    if (!timeout) {
      return run({ command: input.command, timeout: origin === "offered" ? CLAUDE_DEFAULT_SECONDS : undefined });
    }
    // Under pi's name the model was shown seconds; only a round figure such as 120000 betrays milliseconds.
    const inSeconds = origin === "pi-name" && timeout % 1000 !== 0;
    const seconds = inSeconds ? timeout : timeout / 1000;
    const limit = origin === "offered" ? Math.min(seconds, CLAUDE_MAX_SECONDS) : seconds;
    return run({ command: input.command, timeout: limit });
  },
  toClaude({ command, timeout }) {
    // Claude's tool cannot run without a limit.
    if (command === undefined || typeof timeout !== "number" || timeout <= 0) return undefined;
    if (timeout === CLAUDE_DEFAULT_SECONDS) return { command };
    const milliseconds = Math.round(timeout * 1000);
    return milliseconds / 1000 === timeout ? { command, timeout: milliseconds } : undefined;
  },
};
