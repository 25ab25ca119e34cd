import type { Dice } from "../../differential/dice.ts";

/** One on each line, or between ` ## `. `⏎` is a line break. */
export const listOf = (text: string): string[] =>
  text
    .trim()
    .split(/\n| ## /)
    .map((item) => item.replaceAll("⏎", "\n").replaceAll("ˋ", "`").replaceAll("§", "$"));

/** `N` becomes a small number. `ˋ` stands for a backtick, and `§` for a dollar sign. */
const PIECES = listOf(String.raw`
$N ## $N ## $N.05 ## $N,000 ## $N,50 ## $N,0000 ## $N/month ## $Nk ## $N-$N ## $N.txt ## $N. ## US$N ## R$N ## -F$N ## USD$N ## /A$N ## $0N ## $N0 ## $N%
awk '{print $N}' ## awk '{ print $N, $N }' ## awk -F: '{print $N}' ## gawk -F',' '{print $N $N}' ## awk '{s+=$N} END {print s}'
awk '!seen[$N]++' ## awk -v a=$N '{print $N}' ## awk "{print $N}" ## awk '{print $NF, $N}' ## awk '{print $N" "$N}' ## seen[$N]
echo "$N" ## local a=§{N:-x} ## "$@" $# $? $$ ## $(pwd) ## sed 's/(a)$/$N/' ## s.replace(/(a)/, "$N$&") ## ^\d+$ ## $N$N
WHERE id = $N AND b = $N::int ## $$ BEGIN $$ ## $this->name ## $file ## $file_name ## $files[N] ## $file-name ## $issue.md ## $x^N$
ˋ$Nˋ ## ˋecho $ARGUMENTSˋ ## ⏎ˋˋˋbash⏎f() { echo $N; }⏎ˋˋˋ⏎ ## ⏎    $N⏎ ## <!-- $N --> ## $N! ## !$N ## é$Né ## 日本$N円
\$N ## \\$N ## \\\$N ## \$N.50 ## \$ARGUMENTS ## \\$ARGUMENTS ## \$file ## \$other ## \$ARGUMENTS[N] ## C:\$N
$ARGUMENTS ## "$ARGUMENTS" ## $ARGUMENTS[N] ## $ARGUMENTS[N].5 ## $ARGUMENTS[x] ## $ARGUMENTS_LIST ## §{ARGUMENTS} ## $arguments
§{CLAUDE_SKILL_DIR}/run.sh ## §{CLAUDE_PROJECT_DIR} ## §{CLAUDE_SESSION_ID} ## §{CLAUDE_EFFORT} ## §{CLAUDE_PLUGIN_ROOT} ## $CLAUDE_PROJECT_DIR
`);
const TYPED = listOf(String.raw`
new ## customer ## 7 ## 0.5 ## "two words" ## 'two words' ## it's ## "open ## 'open ## 5" ## "" ## '' ## --title="a b" ## my\ file
*.ts ## src/** ## {a,b} ## ~/x ## $HOME ## $1 ## $ARGUMENTS ## $file ## $& ## $' ## \$0 ## §{CLAUDE_PROJECT_DIR} ## $(id) ## ˋidˋ
| ## && ## a;b ## > ## 2>&1 ## (b) ## #12 ## x=1 ## ! ## !important ## wow! ## !ˋecho aˋ ## ˋˋˋ! ## C:\dir\file ## "a\"b" ## a\\ ## a\.b
é ## 日本語 ## 😀 ## “a b” ## a⏎b ## "a⏎b" ## a\⏎b ## http://x.invalid/?a=1&b=2
`);
const NAMES = ["file issue", "[file, file-name]", "[issue, file_name, file]", "file, issue"];

export function textOf(dice: Dice): string {
  const pieces = Array.from({ length: dice.one([1, 2, 4, 12, 30]) }, () => {
    const piece = dice.one(PIECES).replace(/N(?![FDT_])/g, () => dice.one(["0", "0", "1", "1", "2", "3", "9"]));
    return piece + dice.one([" ", " ", " ", "\n", "\n\n", ", ", ""]);
  });
  const names = dice.chance(0.3) ? `arguments: ${dice.one(NAMES)}\n` : "";
  return `---\ndescription: A text\n${names}---\nStart ${pieces.join("")} end`;
}

export function typedOf(dice: Dice): string {
  const words = Array.from({ length: dice.one([0, 1, 1, 2, 3, 4, 6]) }, () => dice.one(TYPED));
  return words.map((word) => dice.one([" ", " ", " ", " ", "  ", " \t", " \n"]) + word).join("");
}
