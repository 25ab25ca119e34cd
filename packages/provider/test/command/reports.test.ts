import { expect, test } from "vitest";
import { cliSignIn, signInOf } from "../../src/backends/cli/sign-in.ts";
import { createScrubber } from "../../src/command/doctor/scrub.ts";
import { layOut } from "../../src/command/report.ts";

test.each([
  [{ subscriptionType: "Claude Max" }, "your plan (Claude Max)"],
  [{ subscriptionType: "Claude Max", apiKeySource: "ANTHROPIC_API_KEY" }, "the API key's account, per token"],
  [{ tokenSource: "CLAUDE_CODE_OAUTH_TOKEN", apiKeySource: "apiKeyHelper" }, "the API key's account, per token"],
  [{ tokenSource: "none", apiKeySource: "/login managed key" }, "the API key's account, per token"],
  [{ tokenSource: "ANTHROPIC_AUTH_TOKEN", apiKeySource: "ANTHROPIC_API_KEY" }, "the account behind that token"],
  [{ apiProvider: "bedrock" }, "your Amazon Bedrock account"],
  [{ tokenSource: "none" }, "nobody"],
  [undefined, "not reported by the claude program"],
])("%j is paid by %s", (account, payer) => {
  expect(cliSignIn(account).payer).toBe(payer);
});

test("the way to sign in leads to the account of cli.configDir", () => {
  const problem = (settings) =>
    signInOf({ cliPlace: { settings, env: { HOME: "/no/home" }, cwd: "/" } }, { account: { tokenSource: "none" } })
      .problem;
  expect(problem({})).toBe('The claude program is not signed in. Run "claude auth login" in a terminal.');
  expect(problem({ configDir: "/no/work" })).toContain('Run "CLAUDE_CONFIG_DIR=/no/work claude auth login"');
});

const scrub = createScrubber({
  home: "/home/ada",
  agentDir: "/srv/ada/agent",
  cwd: "/home/ada/merger (new)",
  env: { GATEWAY_TOKEN: "t0ken+value\r", PI_CLAUDE_TRANSPORT: "oauth", PI_CLAUDE_COMMAND: "/opt/ada/claude" },
  config: {
    cli: { configDir: "/home/ada/acme-seat" },
    oauth: { issuer: "https://sso.acme.test/realm", scopes: ["openid"] },
  },
  account: { organization: "Acme Ltd" },
});

test.each([
  ["/home/ada/.local/bin/claude", "~/.local/bin/claude"],
  ["/home/ada/merger (new)/.pi/claude.json, line 2", "<project>/.pi/claude.json, line 2"],
  ["/mnt/c/Users/Ada L/claude.exe", "/mnt/c/Users/<user>/claude.exe"],
  ["/srv/ada/agent/claude.json", "<agent folder>/claude.json"],
  ['("/opt/ada/claude") on oauth', '("$PI_CLAUDE_COMMAND") on oauth'],
  ["See https://ada:pw@other.test/a?b=c.", "See <url>."],
  ["Cannot reach sso.acme.test:443", "Cannot reach <host>:443"],
  ["ada@acme.test of Acme Ltd", "<email> of <organisation>"],
  ["t0ken+value, sk-ant-made-up", "<secret>, <secret>"],
  ["/home/ada/acme-seat/settings.json", "<account folder>/settings.json"],
  ["No access to arn:aws:bedrock:eu-west-1:123456789012:profile/x.", "No access to <arn>."],
  ["It must start with https://.", "It must start with https://."],
])("the doctor turns %j into %j", (given, expected) => {
  expect(scrub(given)).toBe(expected);
});

test("texts wrap beside their labels, long words stay whole, and control characters are shown", () => {
  const path = `/${"p".repeat(40)}`;
  const lines = [["One", "a few words that are too many for one row\nnext"], "", ["Second", `${path} \u001b[2J`]];
  expect(layOut(lines, 36).split("\n")).toEqual([
    "One     a few words that are too",
    "        many for one row",
    "        next",
    "",
    `Second  ${path}`,
    "        \\u{1b}[2J",
  ]);
});
