import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { GuardOptions } from "@pi-claude/user-setup";
import { HOST_VERSION, IS_OLD_PI, PROVIDER } from "./host.ts";
import { cancellable, isOneShot, modeOf, writeToStdout } from "./terminal.ts";

type Host = NonNullable<GuardOptions["host"]>;

interface Lifetime {
  id: string | undefined;
  ctx: ExtensionContext | undefined;
  beforeShutdown(task: () => unknown): void;
}

/** What Claude Code's hooks need to know of this pi. `sessions` has the open ones by id, oldest first. */
export function hookHost(
  session: Lifetime,
  sessions: ReadonlyMap<string, unknown>,
  runsManagedHooks: () => boolean,
  mcpName: Host["mcpName"],
): Host {
  // The pi program has one session at a time. A program on pi's SDK may have many, and none is known as a subagent.
  function isSubagent(): boolean {
    const [oldest] = sessions.keys();
    return process.title === "pi" && !session.ctx?.hasUI && oldest !== undefined && oldest !== session.id;
  }
  return {
    mcpName,
    cancellable,
    isSubagent,
    cliServesModel: () => session.ctx?.model?.provider === PROVIDER && runsManagedHooks(),
    tidiesPaths: IS_OLD_PI || HOST_VERSION.startsWith("1.10."),
    beforeShutdown: (task) => session.beforeShutdown(() => session.ctx && task(session.ctx)),
    async printAnswer({ text, failed, isUnsent }) {
      const { ctx } = session;
      // With a pipe for stdin or stdout, the pi program prints and exits even without `-p`.
      const isScript = ctx && (isOneShot(ctx) || (process.title === "pi" && !ctx.hasUI));
      if (!isScript || isSubagent() || (modeOf(ctx) !== "print" && !isUnsent)) return;
      if (!failed) return writeToStdout(`${text}\n`);
      process.exitCode = 1;
      process.stderr.write(`${text}\n`);
    },
  };
}
