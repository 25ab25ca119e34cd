// What stands in the generated files. X is a path that may be imported.

export const MENTIONS = [
  ...["@X", "@X", "@X", "@X", "See @X.", "See @X, then go on", "@X;", "@X:", "@X!", "@X?", "@X...", "@X).,", "@X#part"],
  ...[
    "(@X)",
    "(see @X)",
    '"@X"',
    '"see @X"',
    "see @X'",
    "@X's",
    "@X—and",
    "@X。",
    "参照@X",
    "a\u00a0@X",
    "a:@X",
    "@@X",
  ],
  ...[
    "*@X*",
    "_@X_",
    "**@X**",
    "***@X***",
    "~~@X~~",
    "**Style**: @X",
    "**a**@X",
    "a*@X",
    "@X*",
    "\\@X",
    '@"X"',
    "@X:12",
  ],
  ...["[@X](https://example.com)", "[a](@X)", "[@X]", "[see @X]", "[a]: @X", "![@X](a.png)", "me@X"],
  ...["# @X", "@X\n===", "# Title\n    @X", "Text\n    @X", "    @X", "\t@X", "> @X", ">     @X", "> a\n> @X"],
  ...["| a |\n|---|\n| @X |", "|a|\n|---|\n|@X|", "- @X", "1. @X", "- a\n  - @X", "- [ ] @X", "- a\n\n    @X"],
  ...[
    "- a\n\n      @X",
    "- `a @X b`",
    "1. a `@X` b",
    "- a <!-- @X -->",
    "- a\n  ```\n  @X\n  ```",
    "* **@X**: why",
    "- a\n\n```\nb\n```\n\n    @X",
  ],
  ...["`@X`", "`a`@X", "a `b\n@X c` d", "``a ` @X``", "```\n@X\n```", "~~~md\n@X\n~~~", "````\n```\n@X\n```\n````"],
  ...["<!-- @X -->", "<!--\n@X\n\n-->", "a <!-- @X --> b", "a <!-- b\n@X --> c", "<!-- a --> @X", "a\n<!-- b -->\n@X"],
  ...["<div>\n@X\n</div>", "<rules>\n@X\n</rules>", "<rules>\n\n@X\n\n</rules>", "<b>@X</b>", "@X<br>"],
  "<details>\n<summary>More</summary>\n\n@X\n\n</details>",
];

/** N is a number. */
export const IMPORTED_NAMES = [
  ...Array(12).fill("docs/gN.md"),
  ...[
    "gN.md",
    "gN.md",
    "gN.txt",
    "gN.json",
    "gN.ts",
    "gN.MD",
    "gN.mdx",
    "gN.pem",
    "gN.png",
    "MakefileN",
    ".hiddenN.md",
  ],
  ...["two wordsN.md", "éN.md", "docs/日本N.md", "+gN.md", "a_b_N.md"],
];

/** Values of `paths`. */
export const PATHS = [
  ...[
    '"*.ts"',
    "*.ts",
    "**/*.ts",
    "src",
    "src/",
    "src/*",
    "src/**",
    '"/src/*.ts"',
    "./src/*.ts",
    "SRC/*.TS",
    "a.ts",
    "/a.ts",
  ],
  ...[
    '"lib/**, src/*.{ts,tsx}"',
    '"{src/*.{ts,js},lib}"',
    "src/**/*.js",
    "app/src/*.ts",
    "deep/*",
    "linked/**",
    "lib/*.py",
  ],
  ...[
    '["src/*.ts", "!src/a.ts"]',
    '["**", "a.ts"]',
    '"**"',
    '"**/**"',
    '"**/*"',
    "[]",
    "12",
    '"src/[ab].ts"',
    '"?.py"',
  ],
  ...['\n  - "src/deep/**"\n  - "*.py"', "\n  - lib/**\n  - src/a.ts", "\n  - **/*.ts", '"a.ts", "c.py"', "{a,b}.ts"],
];

export const RULE_NAMES = ["rN.md", "rN.md", "rN.md", "rN.md", "team/rN.md", "a/b/rN.md", ".rN.md", "rN.MD", "rN.txt"];

export const EXCLUDES = [
  ...["**/CLAUDE.local.md", "CLAUDE.local.md", "**/claude.local.md", "**/rules", "**/rules/*", "**/rules/team/**"],
  ...["{{work}}/repo/**/CLAUDE.md", "{{work}}/*.md", "{{home}}/.claude/**", "~/.claude/CLAUDE.md", "**/src/**"],
  ...["**/{g,r}*[05].md", "**/@(docs|lib)/*", "**/AGENTS.md", ".claude/rules/**", "/etc/claude-code/**"],
];
