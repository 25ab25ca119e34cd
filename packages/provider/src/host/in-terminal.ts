import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

/** Whether pi is drawing its own interface. RPC mode has a UI too, and pi 0.73 does not name its mode. */
export function inTerminal(ctx: ExtensionContext): boolean {
  return ctx.hasUI && process.stdout.isTTY;
}
