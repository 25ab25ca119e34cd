// The everyday part of what Claude Code runs as read-only. The topic `shell-lines` in parity/setup tries each option.
import type { PlainCommand } from "./plain-commands.ts";

/** These can change nothing with any short option, so a glob that finds a file named like one does no harm either. */
const HARMLESS = `ls cat head tail wc cut tr nl tac rev paste column comm cmp diff stat du df basename dirname realpath
  readlink seq id uname nproc uptime which type true false`.split(/\s+/);
const EXACT = ["pwd", "whoami", "hostname", "node -v", "node --version", "python --version", "python3 --version"];

const DIFF = "--stat --numstat --shortstat --name-only --name-status --no-color -p";
const LOG = "--oneline --graph --decorate --format= --pretty= --date=";
const RANGE = "--all --no-merges --merges --reverse --first-parent --since= --until= --author= --grep= --max-count#";
const GREP = "-i -n -v -c -l -L -o -q -w -F -H -A# -B# -C# -m# -e=";

/**
 * By command, its options and what its operands must look like, with a space before each. An option that ends in `=`
 * takes a text, and one that ends in `#` a number. `-#` is a number such as `-5`.
 */
export const READ_ONLY: Record<string, [options: string, operands?: RegExp]> = {
  grep: [`${GREP} -r -x -E -h -s --include= --exclude= --exclude-dir=`],
  rg: [`${GREP} -g= -t= --glob= --type= --hidden`],
  sort: ["-r -n -u -h -f -V -k= -t="],
  uniq: ["-c -d -u -i", /^$/],
  tree: ["-a -d -L# -I="],
  date: ["-u -I -R -d=", /^(?: \+.*)?$/],
  jq: ["-r -c", /^ \.(?!.*\b(?:env|input|import|include|modulemeta|system))/],
  "git status": ["-s -b --short --branch --porcelain"],
  "git diff": [`${DIFF} --cached --staged --diff-filter=`],
  "git log": [`${DIFF} ${LOG} ${RANGE} -n# -#`],
  "git show": [`${DIFF} ${LOG}`],
  "git shortlog": ["-s -n -e --no-merges --since="],
  "git blame": ["-w -L="],
  "git grep": ["-n -i -l -c -w -E"],
  "git branch": ["-a -r -v --all --list --show-current --merged --no-merged --sort=", /^$/],
  "git tag": ["-l --list --sort=", /^$/],
  "git remote": ["-v", /^$/],
  "git rev-parse": ["--abbrev-ref --show-toplevel --short --verify --git-dir --is-inside-work-tree"],
  "git rev-list": ["--count --all --max-count#"],
  "git describe": ["--tags --always --dirty --abbrev#"],
  "git ls-files": ["-m -o --others --modified --cached --exclude-standard"],
  "git merge-base": [""],
  "git config --get": ["", /^ [\w.-]+$/],
  "git stash list": ["", /^$/],
  "git worktree list": ["", /^$/],
};

/** It prints some lines, or replaces plain text in its input. */
const SED = /^-n \d+(?:,\d+)?p(?: \w[\w./-]*)*$|^s\/[\w .*^-]*\/[\w .-]*\/g?$/;
/** A format that checks signatures runs a program that the repository may name. One of its own making may do so too. */
const GIT_FORMAT = /%[-+ ]?G|%\(\*?signature|^--(?:format|pretty)=(?!.*%|(?:oneline|short|medium|full|fuller)$)/;
const FIND_TESTS = /^-(?:i?name|i?path|type|m(?:ax|in)depth|mtime|mmin|size)$/;
const FIND_WORDS = /^(?:-(?:not|o|a|or|and|print|prune|empty)|[()!])$/;

/** Whether the command only reads. Where it reads is another question. */
export function isReadOnly({ words, text, hasGlob }: PlainCommand): boolean {
  const [name = "", ...args] = words;
  if (!text.startsWith(name)) return false;
  if (name === "echo" || EXACT.includes(text)) return true;
  if (args.some((word) => /[$`]|\{.*(?:,|\.\.)/.test(word))) return false;
  if (HARMLESS.includes(name)) return name === "ls" || !args.some((word) => /^--|^-X/.test(word));
  if (hasGlob && name !== "grep") return false;
  if (name === "printf") return /^(?!-)(?:[^%\\]|%s|\\[nt])*$/.test(args[0] ?? "-");
  if (name === "test" || name === "[")
    return /^(?:! )?(?:-[defnsz] \S*|[^\s-]\S* !?= \S+)(?: \])?$/.test(args.join(" "));
  if (name === "sed") return SED.test(args.join(" "));
  if (name === "find")
    return args
      .slice(
        Math.max(
          args.findIndex((word) => /^[-(!]/.test(word)),
          0,
        ),
      )
      .every(isForFind);

  const entry = Object.entries(READ_ONLY).find(([key]) => key.split(" ").every((word, at) => word === words[at]));
  if (!entry) return false;
  const [key, [options, shape = /^/]] = entry;
  if (name === "git" && args.some((word) => GIT_FORMAT.test(word))) return false;
  // Claude Code wants a word after this one.
  if (key === "git rev-parse" && /--short(?: -|$)/.test(args.join(" "))) return false;
  const operands = operandsOf(words.slice(key.split(" ").length), options.split(" "));
  return operands !== undefined && shape.test(operands.map((word) => ` ${word}`).join(""));
}

function isForFind(word: string, at: number, words: string[]): boolean {
  if (FIND_TESTS.test(words[at - 1] ?? "")) return /^[^-]|^-\d+\w?$/.test(word);
  return FIND_TESTS.test(word) || FIND_WORDS.test(word) || words.every((each) => /^[^-(!]/.test(each));
}

/** Undefined if an option is not among those given. */
function operandsOf(args: string[], options: string[]): string[] | undefined {
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    const [, name = word, attached] = /^(--[^=]+)=(.*)/.exec(word) ?? [];
    if (!word.startsWith("-")) operands.push(word);
    else if (word === "--") continue;
    else if (options.includes(`${name}=`) || options.includes(`${name}#`)) {
      // git takes the value of some long options only after `=`, and would read the next word as something else.
      const value = name.startsWith("--") ? attached : args[++at];
      if (!(options.includes(`${name}#`) ? /^\d+$/ : /^[^-]/).test(value ?? "")) return undefined;
    } else {
      const flags = /^-[a-z]+$/i.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
      if (/[=#]$/.test(word) || !flags.every((flag) => options.includes(flag.replace(/^-\d+$/, "-#"))))
        return undefined;
    }
  }
  return operands;
}
