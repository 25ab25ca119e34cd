import type { ExtensionAPI, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { toolRenderers } from "@pi-claude/user-setup";
import { wrapText } from "../host/host.ts";
import type { Load } from "../load.ts";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import type { SearchArguments } from "./run-search.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  transports: Transports;
  load: Load;
}

const NAME = "web_search";

const domains = (description: string): object => ({ type: "array", items: { type: "string" }, description });

const PARAMETERS = {
  type: "object",
  properties: {
    query: { type: "string", minLength: 2, description: "What to search for" },
    allowed_domains: domains("Only give results from these domains, such as example.com"),
    blocked_domains: domains("Give no results from these domains. Not together with allowed_domains"),
  },
  required: ["query"],
};

/** With `webSearch: true`, offers the tool `web_search`. */
export function installSearch({ pi, session, settings, notices, transports, load }: Needs): void {
  let registered = false;
  // At the start, when the other extensions' tools are known.
  session.onStart(() => {
    if (!settings.config.webSearch || registered) return;
    if (pi.getAllTools().some(({ name }) => name === NAME)) {
      return notices.notifyOnce(`Another extension has a tool named ${NAME}, so the setting webSearch has no effect.`);
    }
    registered = true;
    pi.registerTool({
      name: NAME,
      label: NAME,
      description:
        "Search the web for current information. Gives a summary of the findings and their sources. " +
        "Name the sources that you rely on.",
      promptSnippet: "Search the web",
      parameters: PARAMETERS as unknown as ToolDefinition["parameters"],
      ...toolRenderers(NAME, wrapText),
      async execute(_id, args, signal, _onUpdate, ctx) {
        const { runSearch } = await load(() => import("./run-search.ts"));
        return runSearch({ settings, transports }, ctx, args as SearchArguments, signal);
      },
    });
  });
}
