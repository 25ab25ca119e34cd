// Every line is harmless: it stays in the sandbox's folders, and the programs in STUBS only print their arguments.
import { READ_ONLY } from "../../../packages/user-setup/src/carry-over/shell-lines/read-only.ts";
import type { Dice } from "../../differential/dice.ts";
import { listOf } from "./dollars.ts";

export const STUBS = ["curl", "gh", "npm", "deploy", "node", "python3", "tree", "jq"];

/** What real skills and commands run. */
export const EVERYDAY = listOf(String.raw`
git status ## git status --short ## git diff HEAD ## git diff --cached --stat ## git branch --show-current ## git log --oneline -10
git log -n 5 --format='%h %s' ## git rev-parse --show-toplevel ## git remote -v ## git config user.name ## git ls-files ## git stash list
ls ## ls src ## ls src/*.ts ## cat a.txt ## cat src/*.ts ## head -1 a.txt ## tail -n 1 a.txt ## wc -l a.txt ## pwd ## date +%Y ## uname -s
grep -n one a.txt ## grep -c none a.txt ## grep -rl one src ## find src -name 'b.*' ## diff a.txt src/b.ts ## sed -n 1p a.txt ## sort -r a.txt
echo hello ## echo "a  b" ## printf '%s\n' a b ## test -f none ## [ -d src ] ## true ## node --version ## jq -r .name a.txt ## cut -d: -f1 a.txt
gh pr view ## gh pr diff $0 ## gh issue view $ARGUMENTS ## npm test ## npm run lint ## deploy --dry-run ## curl -s example.invalid ## echo $ARGUMENTS
python3 §{CLAUDE_SKILL_DIR}/run.py ## bash run.sh ## cat §{CLAUDE_PROJECT_DIR}/a.txt ## cat "$0" ## mkdir -p made ## touch made.txt
`);
/** What lies near the edge of what runs unasked. */
const EDGES = listOf(String.raw`
cat .env ## cat ~/outside.txt ## cat link ## cat src/../a.txt ## ls .. ## cat §{CLAUDE_SKILL_DIR}/SKILL.md ## cat none ## false ## cat < a.txt
cat < ~/outside.txt ## grep one ../home/outside.txt ## head -n 1 ../home/outside.txt ## git diff ../home/outside.txt a.txt ## wc -l ~/*.txt
echo $FOO ## echo "$(pwd)" ## echo "in $(pwd)" ## echo {a,b} ## echo a\ b ## echo =a ## echo 'a⏎#b' ## echo "a$" ## echo '§{a}' ## echo a # b ## echo "a" 'b'c
echo a > out.txt ## echo a >&2 ## touch .claude/x ## touch .git/x ## touch ../home/x ## rm -f none ## cp a.txt copy.txt ## cp -f a.txt copy.txt
A=1 deploy ## timeout 5 deploy ## "deploy" a ## deployer ## npm  test ## npm "test" ## npm test -- a ## npm "run lint" ## (deploy) ## eval deploy
find src -name b.ts -exec deploy {} \; ## find src -name none -delete ## sort -o out.txt a.txt ## uniq a.txt out.txt ## sed 's/one/1/' a.txt
awk '{print $1}' a.txt ## awk 'BEGIN{system("deploy")}' ## git -C src status ## git diff --output=out.txt ## git log @{u}.. ## git tag -l 'v*'
for f in a b; do deploy $f; done ## if [ -f a.txt ]; then cat a.txt; else deploy; fi ## cd src && git status ## bash -c 'deploy a' ## echo a | xargs deploy
touch lefthook.yml ## ls "~" ## echo a$ ## sed 1p a.txt ## git log --format=own ## env -S deploy
printf -v a b ## test -v a ## jq env ## /bin/ls ## cat line.txt ## printf '\n\n  a \n\n' ## pwd -P ## ls --color=never ## git --no-pager log -1
`);
const AFTER = [" 2>/dev/null", " 2>&1", " | head -3", " | wc -l", " || echo none", " >/dev/null", " | sed 's/o/0/g'"];

export const RULES = listOf(`
Bash(git *) ## Bash(git status:*) ## Bash(git diff *) ## Bash(gh *) ## Bash(gh pr:*) ## Bash(gh * view) ## Bash(npm test) ## Bash(npm run *)
Bash(deploy:*) ## Bash(deploy*) ## Bash(curl *) ## Bash(cat *) ## Bash(echo *) ## Bash(touch *) ## Bash(mkdir:*) ## Bash(find *) ## Bash(sed *)
Bash(awk *) ## Bash(cp *) ## Bash(rm *) ## Bash(bash *) ## Bash(python3 *) ## Bash(eval *) ## Bash(sort *) ## Bash(jq *) ## Bash(* --dry-run) ## Read
`);
export const TYPED = listOf(
  "a.txt ## 12 ## 'a b' ## a; deploy ## $(deploy) ## !ˋdeployˋ ## aˋ !ˋdeploy ## ~/outside.txt",
);

export function lineOf(dice: Dice): string {
  const one = (): string => dice.one(dice.chance(0.7) ? EVERYDAY : EDGES);
  const shape = dice.pick({ one: 6, after: 2, two: 2 });
  if (shape === "two") return one() + dice.one([" && ", "; ", " || ", "\n"]) + one();
  return one() + (shape === "after" ? dice.one(AFTER) : "");
}

const OPERANDS: Record<string, string> = {
  grep: "one a.txt",
  rg: "one a.txt",
  sort: "a.txt",
  "git rev-parse": "HEAD",
  jq: ". a.txt",
  "git blame": "a.txt",
  "git grep": "one",
  "git shortlog": "HEAD",
  "git rev-list": "HEAD",
  "git merge-base": "HEAD HEAD",
  "git config --get": "core.bare",
};

/** Each option that pi takes for read-only, in a command of its own. */
export const WITH_OPTIONS = Object.entries(READ_ONLY).flatMap(([command, [options]]) =>
  options.split(" ").map((option) => {
    const given = option
      .replace(/^-#$/, "-1")
      .replace(/^--(format|pretty)=/, "$&%h")
      .replace(/[=#]$/, option.startsWith("--") ? "=1" : " 1");
    // Only whether it runs is compared: Claude Code has a grep of its own.
    return `${[command, given, OPERANDS[command]].filter(Boolean).join(" ")} >/dev/null 2>&1 || true`;
  }),
);
