import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

/** A pi extension that does what other extensions do in the course of a day. */
export default function companion(pi: ExtensionAPI): void {
  pi.on("before_agent_start", ({ prompt }) => {
    if (!prompt.endsWith("[note]")) return;
    return { message: { customType: "note", content: "The branch is main.", display: false } };
  });
  pi.registerCommand("tools", { handler: async (names) => pi.setActiveTools(names.split(" ")) });
  pi.registerCommand("load-again", { handler: (_args, ctx) => ctx.reload() });
}
