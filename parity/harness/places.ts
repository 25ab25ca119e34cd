import { HOST, type Host } from "@pi-claude/testbed";

/** `anthropic` is pi's own provider, without our extension. It is there to compare with. */
type Transport = "cli" | "oauth" | "anthropic";

/** Where a scenario runs. The top of vitest.config.ts shows how a test uses these. */
export interface Place {
  name: string;
  host: Host;
  transport: Transport;
}

export function on(transport: Transport, host: Host = HOST): Place {
  return { name: `${transport} on ${host.name}`, host, transport };
}

export const ON_CLI = [on("cli")];
export const ON_OAUTH = [on("oauth")];
export const ON_OWN_PROVIDER = [on("anthropic")];
/** Both transports. */
export const EVERYWHERE = [...ON_CLI, ...ON_OAUTH];

/** No places on any other host, so that a test is not defined there at all. */
export function onlyOn(places: Place[], ...hosts: Host[]): Place[] {
  return places.filter(({ host }) => hosts.includes(host));
}

/** The options of a test that the quick run has time for only on `oauth`. On `cli` each request starts a process. */
export function slowOnCli({ transport }: Pick<Place, "transport">): { tags: string[] } {
  return { tags: transport === "oauth" ? [] : ["slow"] };
}
