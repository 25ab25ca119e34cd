import type { Handshake } from "@pi-claude/wire-protocol";

export function isSignedOut({ account }: Handshake): boolean {
  const { tokenSource, apiKeySource = "none", apiProvider = "firstParty" } = account ?? {};
  return tokenSource === "none" && apiKeySource === "none" && apiProvider === "firstParty";
}
