// What Claude Code refuses never runs unasked in pi, and what both run gives the same text.
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { OLD_HOST } from "@pi-claude/testbed";
import { Dice } from "../../differential/dice.ts";
import { openStage, type Stage } from "../stage.ts";
import { EVERYDAY, lineOf, RULES, STUBS, TYPED, WITH_OPTIONS } from "../text/lines.ts";
import { fileOf, sentIn } from "../text/sent.ts";
import type { Compare, Difference } from "../topic.ts";

const [LINES, OPTIONS] = [30, 10];
const FILES = {
  "a.txt": "one:1\ntwo:2\n",
  "src/b.ts": "one\n",
  ".env": "KEY=made-up\n",
  "run.sh": "echo ran; echo warned >&2; echo done",
  "line.txt": "!`deploy` $0",
  "~/outside.txt": "one outside\n",
  // What a line makes is there already, so that the second program finds the same folder as the first.
  ...Object.fromEntries(["made/x", "made.txt", "out.txt", "copy.txt", "lefthook.yml"].map((path) => [path, ""])),
  ".gitignore": "made*\nout.txt\ncopy.txt\n.claude\n",
  ...Object.fromEntries(STUBS.map((name) => [`~/bin/${name}`, `#!/bin/sh\necho ${name} "$@"\n`])),
};
/** In some modes Claude Code sends the prompt with such a note, in the place of a line that it does not run. */
const LEFT_TO_MODEL = /\[run this first|\[shell command not run/;

const ASKED = "A shell line that pi cannot show to be allowed";
const DENIED = "What a deny rule covers";

export const compare: Compare = async (seed, host) => {
  const dice = new Dice(seed);
  // pi 0.73 cannot be told to trust a project, so there a project brings nothing.
  const project = host === OLD_HOST ? "~/.claude" : ".claude";
  const options = Array.from({ length: OPTIONS }, (_, at) => WITH_OPTIONS[(seed * OPTIONS + at) % WITH_OPTIONS.length]);
  const cases = [...Array.from({ length: LINES }, () => lineOf(dice)), ...options].map((line, at) => {
    const rules = dice.chance(0.08) ? ["Bash"] : dice.some(RULES, dice.one([0, 0, 4, 14]));
    // As in real files, the rules often name the line's own programs.
    if (dice.chance(0.4))
      rules.push(...(line.match(/(?<=^|[|;&] |\n)[a-z]\w*/g) ?? []).map((name) => `Bash(${name}:*)`));
    const tools = dice.chance(0.5) ? JSON.stringify(rules) : JSON.stringify(rules.join(dice.one([", ", " "])));
    const written = dice.chance(0.7) ? `!\`${line}\`` : `\n\`\`\`!\n${line}\n\`\`\`\n`;
    return {
      line,
      path: fileOf(`line-${at}`, dice.one(["~/.claude", "~/.claude", project]), dice.chance(0.5)),
      text: `---\ndescription: A line\nallowed-tools: ${tools}\n---\nBefore ${written} after`,
      prompt: `/line-${at} ${dice.one(TYPED)}`,
    };
  });
  const settings = {
    "~/.claude/settings.json": settingsOf(dice, true),
    [`${project}/settings.json`]: settingsOf(dice),
  };
  const files = { ...FILES, ...settings, ...Object.fromEntries(cases.map(({ path, text }) => [path, text])) };
  await using stage = await openStage({ files, links: { link: "~/outside.txt" } }, host);
  const env = prepare(stage);
  const cli = await stage.cli(cases, { env });
  const pi = await stage.pi(cases, { env });

  const setsRulesAside = /"defaultMode":"(?:auto|plan)"/.test(JSON.stringify(settings));
  const mustRun = (line: string): boolean => !setsRulesAside && EVERYDAY.includes(line) && !line.includes("$");
  const results = cli.frames.filter(({ type }) => type === "result");
  const compared = { lines: cases.length, "run by both": 0, "run by neither": 0 };
  const differences = cases.flatMap(({ path, text, prompt }, at): Difference | Difference[] => {
    const [theirs, ours] = [cli, pi].map(({ requests }) => sentIn(requests[at]));
    const notice = pi.notices.find((each) => each.startsWith(`/line-${at} was not sent`)) ?? "";
    const { result } = results[at];
    const cliRan = theirs === undefined ? result.startsWith("Shell command failed") : !LEFT_TO_MODEL.test(theirs);
    const piRan = ours !== undefined || notice.includes("failed with exit code");
    const shown = { path, file: text, typed: prompt, ...settings, claude: theirs ?? result, pi: ours ?? notice };
    const detail = Object.entries(shown)
      .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
      .join("\n");
    if (!piRan && !/The user declined|matches the deny rule/.test(notice)) return { detail };
    if (cliRan && !piRan && !mustRun(cases[at].line))
      return { detail, deliberate: notice.includes("declined") ? ASKED : DENIED };
    if (cliRan !== piRan || (cliRan && theirs !== ours)) return { detail };
    compared[cliRan ? "run by both" : "run by neither"]++;
    return [];
  });
  return { compared, differences };
};

function settingsOf(dice: Dice, isUsers = false): object {
  const modes = { none: isUsers ? 8 : 24, acceptEdits: 2, bypassPermissions: 1, plan: 1, dontAsk: 1, auto: 1 };
  const mode = dice.pick(modes);
  const against = [...RULES.filter((rule) => rule !== "Read"), "Read(.env)", "Read(a.txt)", "Edit(made*)"];
  return {
    ...(dice.chance(0.03) && { disableSkillShellExecution: true }),
    env: { FOO: isUsers ? "yours" : "theirs" },
    permissions: {
      ...(mode !== "none" && { defaultMode: mode }),
      ...(dice.chance(0.15) && { additionalDirectories: ["{{home}}"] }),
      allow: dice.some(RULES, dice.one([0, 2, 6])),
      ask: dice.some(against, dice.one([0, 0, 1])),
      deny: dice.some(against, dice.one([0, 1, 2])),
    },
  };
}

/** Makes a checkout that both programs trust. Returns the variables for both. */
function prepare({ box, cwd }: Stage): Record<string, string> {
  for (const name of STUBS) chmodSync(join(box.home, "bin", name), 0o755);
  box.write(join(box.home, ".claude.json"), JSON.stringify({ projects: { [cwd]: { hasTrustDialogAccepted: true } } }));
  const PATH = [join(box.home, "bin"), box.env.PATH].join(delimiter);
  const commit = "-c user.name=Tester -c user.email=tester@example.invalid commit -qm First";
  for (const args of ["init -q -b main", "add .", commit])
    execFileSync("git", args.split(" "), { cwd, env: { PATH, HOME: box.home } });
  // Root may use `bypassPermissions` only in a sandbox. As in pi, a `cd` ends with its line.
  return { PATH, IS_SANDBOX: "1", CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1" };
}
