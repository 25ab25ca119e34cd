// What Claude Code has and pi gets under no setting. Whatever is not known to carry over is named, new settings too.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn } from "../files/folders.ts";
import { fieldsOf } from "../files/json.ts";
import { printable } from "../files/text.ts";
import { markdownFilesIn } from "./markdown.ts";
import { type CarryOverCheck, label } from "./report.ts";
import { claudeSettings, type Place, projectFolders } from "./settings.ts";

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Settings that a `carryOver` key or the MCP client follows, or that have a row of their own. */
const FOLLOWED = words(`$schema env outputStyle sandbox permissions permissions.allow permissions.deny permissions.ask
  allowManagedPermissionRulesOnly hooks disableAllHooks allowManagedHooksOnly disabledMcpjsonServers managedMcpServers
  allowedMcpServers deniedMcpServers allowManagedMcpServersOnly strictPluginOnlyCustomization claudeMdExcludes claudeMd
  autoMemoryEnabled autoMemoryDirectory skillOverrides skillListingMaxDescChars skillListingBudgetFraction
  disableSkillShellExecution enabledPlugins pluginConfigs extraKnownMarketplaces strictKnownMarketplaces
  allowedMarketplaces blockedMarketplaces disableSideloadFlags`);

/** Settings that the `claude` program follows when it serves pi's requests. */
const FOR_REQUESTS = words(`apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh
  gcpAuthRefresh forceLoginMethod forceLoginGatewayUrl forceLoginOrgUUID inferenceIdpOidc modelOverrides model
  attributionProject availableModels deniedModels maxEffortLevel lockedEffortLevel promptCacheTtl`);

/** Further things in a `.claude` folder. */
const OTHER_FILES = [
  "workflows",
  "agent-memory",
  "agent-memory-local",
  "themes",
  "keybindings.json",
  "skills/synced",
  "plugins/synced",
];

/** The doctor's rows. They name files, keys and variables, and give no value. */
export function leftBehindRows(place: Place): CarryOverCheck[] {
  const project = projectFolders(place);
  const folders = [...new Set([place.userFolder, ...project.map((folder) => join(folder, ".claude"))])];
  const filesIn = (name: string): string[] =>
    folders
      .flatMap((folder) =>
        markdownFilesIn(join(folder, name), folder === place.userFolder ? undefined : project.at(-1), []),
      )
      .map((path) => printable(basename(path).slice(0, -".md".length)));
  const settings = claudeSettings(place);
  const namesUnder = (key: string): string[] => settings.flatMap((fields) => Object.keys(fieldsOf(fields[key])));
  const keys = [...settings.flatMap(Object.keys), ...namesUnder("permissions").map((key) => `permissions.${key}`)];
  // Of a project's settings, the program gets only the model.
  const forRequests = place.settings
    .files()
    .flatMap(({ scope, fields }) =>
      Object.keys(fields).filter((key) => key === "model" || scope === "user" || scope === "managed"),
    )
    .filter((key) => FOR_REQUESTS.has(key));
  const style = settings.findLast(({ outputStyle }) => typeof outputStyle === "string")?.outputStyle ?? "default";
  const others = folders
    .flatMap((folder) => OTHER_FILES.map((name) => join(folder, name)))
    .filter((path) => (basename(path).includes(".") ? existsSync(path) : namesIn(path).length > 0));

  return [
    ...row(
      "Subagents",
      filesIn("agents"),
      'For a way to use them, see "Subagents" in docs/coming-from-claude-code.md.',
    ),
    ...row(
      "Output styles",
      [
        ...(style === "default" ? [] : [`${shown(String(style))} (chosen with outputStyle)`]),
        ...filesIn("output-styles"),
      ],
      "To keep one, put its text in APPEND_SYSTEM.md in pi's agent folder.",
    ),
    ...row("env", namesUnder("env").map(shown), "Set them in the shell that starts pi.", "Not given to pi's own tools"),
    ...row("Settings", keys.filter((key) => !FOLLOWED.has(key) && !forRequests.includes(key)).map(shown)),
    ...row("Settings", forRequests, undefined, "Used only on the cli transport"),
    ...row(
      "Other files",
      others.map((path) => label(path, place)),
    ),
  ];
}

function row(name: string, things: string[], remedy?: string, fate = "Not carried over"): CarryOverCheck[] {
  return things.length > 0
    ? [{ result: "note", name, detail: `${fate}: ${[...new Set(things)].join(", ")}.`, remedy }]
    : [];
}

/** Other text in the place of a name may be a misplaced secret. */
function shown(name: string): string {
  return /^[A-Za-z_][\w .:-]{0,59}$/.test(name) && !/(?:\d.*){5}/.test(name) ? name : "(not shown)";
}
