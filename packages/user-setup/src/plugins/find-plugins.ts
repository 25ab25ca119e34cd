import { Approvals } from "../approvals.ts";
import { fieldsOf } from "../files/json.ts";
import type { ClaudeSettings, SettingsFile } from "../settings/claude-settings.ts";
import type { SetupOptions } from "../setup.ts";
import { Candidates } from "./candidates.ts";
import { decide, onIn } from "./choices.ts";
import { Store } from "./store.ts";
import type { FoundPlugins, LeftOut, ProjectPlugins } from "./types.ts";
import { variablesOf } from "./variables.ts";

type Options = Pick<SetupOptions, "agentDir" | "env">;

const WAITING = "This project turns it on, which needs your approval: /claude plugins";

/** The plugins that Claude Code has for a folder, whether or not `carryOver.plugins` is on. It writes nothing. */
export function findPlugins(settings: ClaudeSettings, { agentDir, env }: Options): FoundPlugins {
  const files = settings.files();
  const store = new Store(settings, files, env);
  const candidates = new Candidates(store, files, settings.cwd);
  const { choices, waiting, projects } = decide(files, candidates, new Approvals(agentDir, "plugin"), settings);
  // It may hold a policy, or turn a plugin off.
  const unread = files.find(({ scope, problem }) => problem && (scope === "user" || scope === "managed"));
  const { loaded, leftOut } = candidates.load(unread ? [] : onIn(choices), [...choices.keys()]);
  const decided = new Set([...loaded, ...leftOut].map(({ id }) => id));
  const others = new Set([...waiting, ...store.installed(), ...candidates.looseIds(), ...onIn(choices)]);
  function whyOff(id: string): LeftOut {
    if (unread) return { id, type: "fault", reason: `It is off while ${unread.name} cannot be read.` };
    if (waiting.has(id)) return { id, type: "waiting", reason: WAITING };
    const { by } = choices.get(id) ?? {};
    if (by && typeof fieldsOf(by.fields.enabledPlugins)[id] !== "boolean") {
      return { id, type: "fault", reason: `Its value in ${by.name} must be true or false, without quotes.` };
    }
    return { id, type: "off", reason: by ? `It is turned off in ${by.name}.` : "No settings file turns it on." };
  }
  const reason = "Plugins from a claude.ai account are not brought.";
  return {
    plugins: loaded.map((contents) => {
      const { manifest, ...plugin } = contents;
      const variables = variablesOf(contents, files, { store: store.folder, agentDir });
      return { ...plugin, ...variables, isManaged: choices.get(plugin.id)?.by?.scope === "managed" };
    }),
    leftOut: [
      ...leftOut,
      ...[...others].filter((id) => !decided.has(id)).map(whyOff),
      ...(store.hasSynced() ? [{ id: "*@synced", type: "off" as const, reason }] : []),
    ],
    projects,
  };
}

/**
 * `findPlugins` for frequent calls. The same object is returned until a settings file or an approval changes. As in
 * Claude Code, a change in a plugin's own files waits for a reload.
 */
export function watchPlugins(settings: ClaudeSettings, options: Options): () => FoundPlugins {
  const approvals = new Approvals(options.agentDir, "plugin");
  const isCurrent = ({ path, digest, approval }: ProjectPlugins): boolean =>
    approvals.of(path, digest).approval === approval;
  let last: { files: readonly SettingsFile[]; found: FoundPlugins } | undefined;
  return () => {
    const files = settings.files();
    if (last?.files !== files || !last.found.projects.every(isCurrent))
      last = { files, found: findPlugins(settings, options) };
    return last.found;
  };
}
