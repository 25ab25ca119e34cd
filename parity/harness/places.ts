import { BUN_HOST, HOSTS, type Host, NEW_HOST } from "@pi-claude/testbed";

/** `anthropic` is pi's own provider, without our extension. It is there to compare with. */
type Transport = "cli" | "oauth" | "anthropic";

/** Where a scenario runs. Use `describe.each(places)("$name", ...)`: the test tiers go by that name. */
export interface Place {
  name: string;
  host: Host;
  transport: Transport;
}

export function on(transport: Transport, host: Host = NEW_HOST): Place {
  return { name: `${transport} on ${host.name}`, host, transport };
}

export const ON_CLI = HOSTS.map((host) => on("cli", host));
export const ON_OAUTH = HOSTS.map((host) => on("oauth", host));
export const ON_OWN_PROVIDER = HOSTS.map((host) => on("anthropic", host));
export const ON_BUN = [on("cli", BUN_HOST), on("oauth", BUN_HOST)];
/** Both transports on both Node hosts. */
export const EVERYWHERE = [...ON_CLI, ...ON_OAUTH];
