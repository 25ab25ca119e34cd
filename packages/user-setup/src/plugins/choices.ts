import { join } from "node:path";
import type { Approvals } from "../approvals.ts";
import { findRepository, isInside, realPathOf } from "../files/folders.ts";
import { digestOf } from "../files/text.ts";
import { inOtherWorktrees } from "../files/worktrees.ts";
import type { ClaudeSettings, SettingsFile } from "../settings/claude-settings.ts";
import { type Candidates, meets } from "./candidates.ts";
import type { ProjectPlugins } from "./types.ts";
import { defaultsIn } from "./variables.ts";

/** By a plugin's id: whether it is to be on, and the file that says so. Without one, the plugin says it itself. */
export type Choices = Map<string, { isOn: boolean; by?: SettingsFile }>;

export interface Decision {
  /** Without what waits for an approval. */
  choices: Choices;
  /** The plugins that an approval would turn on. */
  waiting: Set<string>;
  projects: ProjectPlugins[];
}

type Wish = [id: string, isOn: boolean];

const SKILLS = join(".claude", "skills");

/** Unapproved, a project turns nothing on, and turns off nothing that the user's hooks depend on. */
export function decide(
  files: readonly SettingsFile[],
  candidates: Candidates,
  approvals: Approvals,
  place: Pick<ClaudeSettings, "cwd" | "home">,
): Decision {
  const inScope = (...scopes: string[]): SettingsFile[] => files.filter(({ scope }) => scopes.includes(scope));
  const choicesOf = (sources: readonly SettingsFile[]): Choices =>
    new Map(sources.flatMap((by) => candidates.choicesIn(by).map(([id, isOn]) => [id, { isOn, by }] as const)));
  const defaults = candidates.defaults().map(([id, isOn]) => [id, { isOn }] as const);
  const choices: Choices = new Map([...defaults, ...choicesOf(inScope("user", "managed"))]);
  const own = onIn(choices).filter((id) => !candidates.isProjects(id));
  const guards = candidates.withDependencies(own.filter((id) => candidates.contentsOf(id)?.hooks.length));
  const guardNames = [...guards].map((id) => candidates.contentsOf(id)?.name);

  function needsApproval([id, isOn]: Wish): boolean {
    if (candidates.isProjects(id) || (isOn && own.includes(id))) return false;
    const name = candidates.contentsOf(id)?.name;
    // A plugin that is merely mentioned can take the name of one in a skills folder.
    const takesName = !choices.has(id) && guardNames.includes(name);
    return name !== undefined && (isOn || takesName || [...guards].some((needed) => meets(id, needed)));
  }

  const decision: Decision = { choices, waiting: new Set(), projects: [] };
  /** Gives those of the wishes that wait. */
  function ask(path: string, name: string, asked: Wish[]): Wish[] {
    if (asked.length === 0) return [];
    const projectWith = (isOwn: (root: string) => boolean): ProjectPlugins => {
      const wishes = asked.map(([id, isOn]) => {
        const { root, hooks, servers, manifest } = (isOn && candidates.contentsOf(id)) || {};
        // A pull can change what a plugin in the project runs.
        const isProjects = root && (candidates.isProjects(id) || isOwn(root));
        return { id, isOn, ...(isProjects && { hooks, servers, defaults: defaultsIn(servers, manifest) }) };
      });
      return { ...approvals.of(path, digestOf(JSON.stringify(wishes))), name, wishes };
    };
    const top = findRepository(place.cwd).folders.at(-1) ?? place.cwd;
    // Claude Code knows a project's marketplace by its path in one worktree, and all of them use those files.
    const current = projectWith((root) => isInAny([top, ...inOtherWorktrees(top)], root, place.home));
    // Earlier releases looked only at this checkout, and their approvals still hold.
    const earlier = projectWith((root) => isInAny([top], root, place.home));
    const project = current.approval !== "approved" && approvals.get(path) === earlier.digest ? earlier : current;
    decision.projects.push(project);
    if (project.approval === "approved") return [];
    for (const [id] of asked.filter(([, isOn]) => isOn)) decision.waiting.add(id);
    return asked;
  }

  const wanted = choicesOf(files);
  for (const by of inScope("project", "local")) {
    const effective = candidates.choicesIn(by).filter(([id]) => wanted.get(id)?.by === by);
    const held = ask(by.path, by.name, effective.filter(needsApproval));
    for (const [id, isOn] of effective.filter((wish) => !held.includes(wish))) choices.set(id, { isOn, by });
  }
  const inSkills = onIn(choices).filter((id) => candidates.isProjects(id) && candidates.contentsOf(id));
  const asked = inSkills.map((id): Wish => [id, true]);
  for (const [id] of ask(join(place.cwd, SKILLS), SKILLS, asked)) choices.delete(id);
  return decision;
}

export function onIn(choices: Choices): string[] {
  return [...choices].flatMap(([id, { isOn }]) => (isOn ? id : []));
}

/** The home folder is no project, even when it is a checkout. */
function isInAny(checkouts: string[], path: string, home: string): boolean {
  return checkouts.some((checkout) => !isInside(checkout, home) && isInside(checkout, realPathOf(path)));
}
