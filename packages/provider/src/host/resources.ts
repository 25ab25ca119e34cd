import * as agent from "@mariozechner/pi-coding-agent";

/** What pi 1.10 has and 0.73 lacks. */
const newerAgent = agent as unknown as {
  hasTrustRequiringProjectResources(cwd: string): boolean;
  ProjectTrustStore: new (agentDir: string) => { get(cwd: string): boolean | null };
};

export const { parseFrontmatter } = agent;

/** Whether pi would load skills that this project kept in `.pi`. pi 0.73 loads any project's. */
export function trustsProject(ctx: agent.ExtensionContext & { isProjectTrusted?(): boolean }): boolean {
  if (!ctx.isProjectTrusted) return true;
  if (!ctx.isProjectTrusted()) return false;
  // pi calls a project trusted, without asking anyone, when it has none of the files that pi protects.
  if (newerAgent.hasTrustRequiringProjectResources(ctx.cwd)) return true;
  if (process.argv.includes("--approve") || process.argv.includes("-a")) return true;
  const settings = agent.SettingsManager.create(ctx.cwd, agent.getAgentDir()) as { getDefaultProjectTrust?(): string };
  return (
    new newerAgent.ProjectTrustStore(agent.getAgentDir()).get(ctx.cwd) ??
    settings.getDefaultProjectTrust?.() === "always"
  );
}
