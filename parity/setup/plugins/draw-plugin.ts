// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import type { Dice } from "../../differential/dice.ts";
import type { PluginSpec } from "../../fixtures/plugins.ts";
import { witnessHook, witnessLine, witnessServer } from "./programs.ts";

const EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
const WORDS = [
  "${CLAUDE_PLUGIN_ROOT}/run",
  "${CLAUDE_PLUGIN_DATA}",
  "--in=${CLAUDE_PROJECT_DIR}",
  "${CLAUDE_PLUGIN_ROOT:-.}",
  "$CLAUDE_PLUGIN_ROOT",
  "${HOME}",
  "${UNSET:-other}",
  "two words",
];
const option = (more: object = {}) => ({ type: "string", title: "Title", description: "Text", ...more });
const OPTIONS = {
  saved: option(),
  count: option({ type: "number" }),
  list: option({ multiple: true }),
  usual: option({ default: "by default" }),
  optional: option(),
  needed: option({ required: true }),
  secret: option({ sensitive: true }),
};
export const SAVED = { options: { saved: "it's $& ${HOME}", count: 3, list: ["a", "b"] } };
const BROKEN_MANIFESTS = ["{", "{}", '{"name": "a b"}', '{"name": "odd", "hooks": "hooks.json"}', '{"name": "odd",}'];

/** A plugin with hooks and servers in each of their places. Each program's first argument says where it is from. */
export function drawPlugin(dice: Dice, name: string, others: string[]): PluginSpec & { manifest: object | false } {
  const hasManifest = dice.chance(0.8);
  const hasOptions = dice.chance(0.5);
  let count = 0;
  const words = (): string[] => [
    ...dice.some(WORDS, 2),
    ...dice
      .some([...Object.keys(OPTIONS), "unknown"], hasOptions && dice.chance(0.6) ? 1 : 0)
      .map((key) => `${key}=\${user_config.${key}}`),
  ];
  function hooks(place: string): object {
    const label = `${name}-${place}-${count++}`;
    const [event, kind] = [dice.one(EVENTS), dice.pick({ program: 4, line: 3, shared: 1 })];
    const hook = {
      program: () => witnessHook(label, ...words()),
      line: () => witnessLine([label, ...words().map((word) => `"${word}"`)].join(" ")),
      shared: () => witnessLine("shared"),
    }[kind]();
    const matcher = event.endsWith("ToolUse") && dice.one(["", "Read", "Read|Edit", "Bash"]);
    return { [event]: [{ ...(matcher && { matcher }), hooks: [hook] }] };
  }
  function servers(place: string): object {
    const isShared = dice.chance(0.2);
    const entry = isShared ? witnessServer("shared") : witnessServer(`${name}-${place}-${count++}`, ...words());
    const more = dice.one([
      {},
      {},
      { env: { GIVEN: (isShared ? WORDS : words()).join(" ") } },
      { cwd: "${CLAUDE_PLUGIN_ROOT}" },
    ]);
    return { [dice.one(["db", "db", "my.db", "web-2"])]: { ...entry, ...more } };
  }
  const sometimes = (chance: number, make: () => object): object => (dice.chance(chance) ? make() : {});

  const files = {
    "README.md": name,
    "more/hooks.json": { hooks: hooks("more") },
    "more/servers.json": dice.one([{ mcpServers: servers("more") }, servers("bare")]),
    ...sometimes(0.7, () => ({ "hooks/hooks.json": dice.chance(0.9) ? { hooks: hooks("file") } : "{" })),
    ...sometimes(0.5, () => ({ ".mcp.json": dice.one([{ mcpServers: servers("file") }, servers("bare")]) })),
    ...sometimes(hasManifest ? 0.08 : 0, () => ({ ".claude-plugin/plugin.json": dice.one(BROKEN_MANIFESTS) })),
  };
  const paths = (file: string, usual: string, inline: object): unknown =>
    dice.one([file, inline, [file, inline], [usual, file], ["./missing.json", file], [`./../${name}-x.json`]]);
  const needs = () => ({ dependencies: [dice.one([dice.one(others), { name: dice.one(others) }])] });
  const userConfig = hasOptions && { userConfig: OPTIONS };
  const manifest = hasManifest && {
    ...userConfig,
    ...sometimes(0.15, () => ({ name: dice.one([`${name}.x`, `${name}_2`]) })),
    ...sometimes(0.4, () => ({ hooks: paths("./more/hooks.json", "./hooks/hooks.json", hooks("inline")) })),
    ...sometimes(0.3, () => ({ mcpServers: paths("./more/servers.json", "./.mcp.json", servers("inline")) })),
    ...sometimes(0.15, needs),
    ...sometimes(0.15, () => ({ defaultEnabled: false })),
  };
  const entry = {
    ...(!hasManifest && userConfig),
    ...sometimes(0.15, () => ({ strict: false })),
    ...sometimes(0.2, () => ({ hooks: hooks("entry") })),
    ...sometimes(0.25, () => ({ mcpServers: servers("entry") })),
    ...sometimes(0.1, needs),
  };
  return { name, files, manifest, entry };
}
