import { amount, type Builtin, disagree, isSet, refuse, run, withoutEmpty } from "./builtin.ts";

const CLAUDE_DEFAULT_LIMIT = 250;
const PI_DEFAULT_LIMIT = 100;
/** More matches than fit in pi's 50 KB of output. */
const UNLIMITED = 100_000;
const USE_SHELL = "Run rg in the shell for that.";

/** The file endings of ripgrep's common types. */
const TYPE_ENDINGS: ReadonlyMap<unknown, string> = new Map([
  ["c", "c,h,H,cats"],
  ["cpp", "cpp,hpp,cc,hh,cxx,hxx,C,h,H,inl"],
  ["cs", "cs"],
  ["css", "css,scss"],
  ["go", "go"],
  ["html", "html,htm,ejs"],
  ["java", "java,jsp,jspx,properties"],
  ["js", "js,jsx,cjs,mjs,vue"],
  ["json", "json,sarif"],
  ["kotlin", "kt,kts"],
  ["md", "md,markdown,mdown,mdwn,mdx,mkd,mkdn"],
  ["py", "py,pyi"],
  ["rust", "rs"],
  ["swift", "swift"],
  ["ts", "ts,tsx,cts,mts"],
  ["yaml", "yaml,yml"],
]);

export const grep: Builtin = {
  claudeName: "Grep",
  piName: "grep",
  piParameters: {
    pattern: "string",
    path: "string",
    glob: "string",
    ignoreCase: "boolean",
    literal: "boolean",
    context: "number",
    limit: "number",
  },
  claudeKeys: ["output_mode", "-A", "-B", "-C", "-n", "-i", "-o", "type", "head_limit", "offset", "multiline"],
  correction:
    "Always returns matching lines with path and line number, whatever output_mode, -n and -o say. head_limit " +
    "counts matches, and output ends at 50 KB. -A and -B give context on both sides. For counts, multiline, offset, a " +
    "rare type, type with glob, or several globs with a slash or `!`, run rg in the shell.",
  toPi(input, origin) {
    const { pattern, path, literal, output_mode: mode = "content" } = input;
    if (mode !== "content" && mode !== "files_with_matches") {
      return refuse(`output_mode can only be "content" or "files_with_matches". For counts, run rg -c in the shell.`);
    }
    if (isSet(input.multiline)) return refuse(`multiline is not supported. ${USE_SHELL}`);
    if (amount(input.offset ?? 0) !== 0)
      return refuse("offset is not supported. Raise head_limit or narrow the search.");
    if (disagree(input.head_limit, input.limit) || disagree(input["-i"], input.ignoreCase)) {
      return refuse("Give only one of head_limit and limit, and only one of -i and ignoreCase.");
    }
    const context = Math.max(...["-A", "-B", "-C", "context"].map((key) => amount(input[key]) ?? 0));
    const limit = amount(input.head_limit ?? input.limit) ?? (origin === "offered" ? CLAUDE_DEFAULT_LIMIT : undefined);
    if ([context, limit].some(Number.isNaN)) return refuse("head_limit and context lines must be numbers from 0 up.");
    if (input.type && input.glob) return refuse("type cannot be combined with glob. Put the file endings in glob.");
    const glob = input.type ? typeGlob(input.type) : singleGlob(input.glob ?? "");
    if (glob === undefined)
      return refuse(`That type or list of globs is not supported. Give one glob, as "*.{ts,tsx}".`);
    return run({
      pattern,
      path,
      glob: glob || undefined,
      ignoreCase: isSet(input["-i"] ?? input.ignoreCase) || undefined,
      literal,
      context: context || undefined,
      limit: limit === 0 ? UNLIMITED : limit,
    });
  },
  toClaude({ pattern, path, glob, ignoreCase, literal, context, limit = PI_DEFAULT_LIMIT }) {
    if (pattern === undefined || literal || (glob !== undefined && singleGlob(glob) !== glob)) return undefined;
    if (!amount(limit) || Number.isNaN(amount(context))) return undefined;
    const headLimit = limit === UNLIMITED ? 0 : limit;
    return withoutEmpty({
      pattern,
      path,
      glob,
      output_mode: "content",
      "-i": ignoreCase,
      context,
      head_limit: headLimit === CLAUDE_DEFAULT_LIMIT ? undefined : headLimit,
    });
  },
};

function typeGlob(type: unknown): string | undefined {
  const endings = TYPE_ENDINGS.get(type);
  return endings && (endings.includes(",") ? `*.{${endings}}` : `*.${endings}`);
}

/** Claude's `glob` is a list, split at spaces and at commas outside braces. pi's is one pattern. */
function singleGlob(list: unknown): string | undefined {
  if (typeof list !== "string") return undefined;
  const globs: string[] = list.match(/(?:\{[^{}\s]*\}|[^\s,])+/g) ?? [];
  if (globs.length < 2) return globs[0] ?? "";
  // Inside braces a pattern can neither negate nor nest, and one slash would anchor them all.
  return globs.some((glob) => /[!{}/]/.test(glob)) ? undefined : `{${globs.join(",")}}`;
}
