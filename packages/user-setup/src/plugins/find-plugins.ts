import { join } from "node:path";
import { Approvals } from "../approvals.ts";
import { findRepository, isInside, realPathOf } from "../files/folders.ts";
import { digestOf } from "../files/text.ts";
import type { ClaudeSettings, SettingsFile } from "../settings/claude-settings.ts";
import type { SetupOptions } from "../setup.ts";
import { Candidates } from "./candidates.ts";
import { Store } from "./store.ts";
import type { FoundPlugins, LeftOut, ProjectPlugins } from "./types.ts";
import { variablesOf } from "./variables.ts";

type Options = Pick<SetupOptions, "agentDir" | "env">;

/** Whether a plugin is to be on, and who says so. */
type Choices = Map<string, { isOn: boolean; by: Pick<SettingsFile, "name" | "scope"> }>;

const WAITING = "This project turns it on, which needs your approval: /claude plugins";

/** The plugins that Claude Code has for a folder, whether or not `carryOver.plugins` is on. It writes nothing. */
export function findPlugins(settings: ClaudeSettings, { agentDir, env }: Options): FoundPlugins {
  const files = settings.files();
  const store = new Store(settings, files, env);
  const candidates = new Candidates(store, files);
  const approvals = new Approvals(agentDir, "plugin");
  const choose = (choices: Choices, sources: readonly SettingsFile[]): Choices => {
    for (const by of sources) for (const [id, isOn] of candidates.choicesIn(by)) choices.set(id, { isOn, by });
    return choices;
  };
  const [user, managed] = [inScope(files, "user"), inScope(files, "managed")];
  const defaults = (isProjects: boolean): Choices =>
    new Map(
      candidates
        .defaults(isProjects)
        .map(([id, isOn]) => [id, { isOn, by: { name: "its plugin.json", scope: "user" } }]),
    );
  const own = choose(defaults(false), [...user, ...managed]);
  const isManaged = (id: string): boolean => own.get(id)?.by.scope === "managed";
  const guards = candidates.withDependencies(onIn(own).filter((id) => candidates.contentsOf(id)?.hooks.length));

  const projects: ProjectPlugins[] = [];
  const checkout = findRepository(settings.cwd).folders.at(-1) ?? settings.cwd;
  /** Asks for an approval of these, and gives the ones that wait for it. */
  function waitingOf(path: string, name: string, asked: [string, boolean][]): string[] {
    if (asked.length === 0) return [];
    const wishes = asked.map(([id, isOn]) => {
      const { root, hooks, servers } = (isOn && candidates.contentsOf(id)) || {};
      // A pull can change what a plugin in the project runs.
      const isProjects =
        root &&
        (candidates.isProjects(id) || (!isInside(checkout, settings.home) && isInside(checkout, realPathOf(root))));
      return { id, isOn, ...(isProjects && { hooks, servers }) };
    });
    const project = { ...approvals.of(path, digestOf(JSON.stringify(wishes))), name, wishes };
    projects.push(project);
    return project.approval === "approved" ? [] : asked.map(([id]) => id);
  }

  const choices: Choices = new Map([...defaults(true), ...own]);
  const waiting = new Set<string>();
  const projectFiles = files.filter(({ scope }) => scope === "project" || scope === "local");
  const wanted = choose(new Map(choices), [...projectFiles, ...managed]);
  for (const file of projectFiles) {
    const effective = candidates.choicesIn(file).filter(([id]) => wanted.get(id)?.by === file);
    const needsApproval = ([id, isOn]: [string, boolean]): boolean =>
      isOn
        ? !own.get(id)?.isOn && !candidates.isProjects(id) && candidates.contentsOf(id) !== undefined
        : guards.has(id);
    const held = waitingOf(file.path, file.name, effective.filter(needsApproval));
    for (const [id, isOn] of effective) {
      if (!held.includes(id)) choices.set(id, { isOn, by: file });
      else if (isOn) waiting.add(id);
    }
  }
  const inSkills = onIn(choices).filter((id) => candidates.isProjects(id) && candidates.contentsOf(id));
  const skills = join(".claude", "skills");
  const asked = inSkills.map((id): [string, boolean] => [id, true]);
  for (const id of waitingOf(join(settings.cwd, skills), skills, asked)) waiting.add(id);

  // It may hold a policy, or turn a plugin off.
  const unread = [...user, ...managed].find(({ problem }) => problem);
  const { loaded, leftOut } = candidates.load(unread ? [] : onIn(choices).filter((id) => !waiting.has(id)));
  const decided = new Set([...loaded, ...leftOut].map(({ id }) => id));
  const others = new Set([...waiting, ...store.installed(), ...candidates.looseIds(), ...onIn(choices)]);
  function whyOff(id: string): LeftOut {
    if (unread) return { id, type: "fault", reason: `It is off while ${unread.name} cannot be read.` };
    if (waiting.has(id)) return { id, type: "waiting", reason: WAITING };
    const { by } = choices.get(id) ?? {};
    return { id, type: "off", reason: by ? `It is turned off in ${by.name}.` : "No settings file turns it on." };
  }
  const reason = "Plugins from a claude.ai account are not brought.";
  return {
    plugins: loaded.map((contents) => {
      const { manifest, ...plugin } = contents;
      const variables = variablesOf(contents, files, { store: store.folder, agentDir });
      return { ...plugin, ...variables, isManaged: isManaged(plugin.id) };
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

function inScope(files: readonly SettingsFile[], wanted: SettingsFile["scope"]): SettingsFile[] {
  return files.filter(({ scope }) => scope === wanted);
}

function onIn(choices: Choices): string[] {
  return [...choices].flatMap(([id, { isOn }]) => (isOn ? id : []));
}
