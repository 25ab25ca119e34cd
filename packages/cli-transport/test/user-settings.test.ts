// No setting of the user's Claude Code changes what pi asks, except those that are listed here with a reason.
import { reply, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { ALL_PAIRS, acceptedSettings, declaredSettings, sampleAll } from "./declared-settings.ts";
import { modelOf, newAi, READ, resultsFor, rig, user } from "./helpers.ts";

const LEFT_OUT = {
  "signs in, or says where requests go, and must hold": `apiKeyHelper customHeadersHelper proxyAuthHelper
    awsCredentialExport awsAuthRefresh gcpAuthRefresh forceLoginMethod forceLoginGatewayUrl forceLoginOrgUUID
    inferenceIdpOidc modelOverrides attributionProject env`,
  "a limit that must hold, and pi says when it bites": "availableModels deniedModels maxEffortLevel",
  "the user's choice of how long the cache lasts, which the model does not see": "promptCacheTtl",
  "read only from an organisation's settings": `attributionProjectPolicy availableModelsMatch managedMcpServers
    lockedEffortLevel policyHelper strictKnownMarketplaces allowedMarketplaces blockedMarketplaces`,
  "another name for extraKnownMarketplaces": "additionalMarketplaces",
};

/** The CLI reads these too, but leaves them out of its schema. */
const UNDECLARED = {
  doneMeansMerged: { type: "boolean" },
  awaySummaryEnabled: { type: "boolean" },
  modelProposedGoals: { enum: ["auto", "disabled"] },
  totalTokensReminder: { enum: ["countdown", "fixed"] },
  totalTokensReminderAfterUserTurn: { type: "boolean" },
};

const hook = [{ hooks: [{ type: "command", command: "echo mark" }] }];

/** For settings that a made-up value would not put to the test. */
const VALUES = {
  hooks: { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook },
  sandbox: { enabled: true },
  model: "haiku",
  fallbackModel: ["haiku"],
  advisorModel: "opus",
  agent: "Explore",
  outputStyle: "Explanatory",
  modelSettings: { "claude-opus-5-5": { effortLevel: "low" } },
};

const BASH = { ...READ, name: "bash", parameters: { type: "object", properties: { command: { type: "string" } } } };

test.for([
  { id: "claude-opus-5-5", rounds: ALL_PAIRS, settings: {} },
  { id: "claude-sonnet-4-6", rounds: 2, settings: {} },
  { id: "claude-opus-5-5", rounds: 2, settings: { systemPrompt: "append" } },
  { id: "claude-opus-5-5", rounds: 2, settings: { systemPrompt: "claude", tools: "claude" } },
])("the settings that the CLI declares change no request to $id with $settings", { tags: "slow" }, async (given) => {
  const { server, box, ask } = await rig({ ai: newAi, settings: given.settings });
  const declared = await declaredSettings(box, server);
  const leftOut = Object.values(LEFT_OUT).flatMap((names) => names.split(/\s+/));
  expect(Object.keys(declared)).toEqual(expect.arrayContaining(leftOut));
  const tried = Object.entries({ ...UNDECLARED, ...declared }).filter(([name]) => !leftOut.includes(name));
  server.script = () => reply(toolCall("read", { path: "a" }, "call_1"));

  async function requestsWith(settings) {
    box.write(`${box.home}/.claude/settings.json`, JSON.stringify(settings));
    const from = server.requests.length;
    const options = { model: modelOf(given.id), reasoning: "high", tools: [READ, BASH] };
    // These words have a meaning in Claude Code's own prompt box.
    const prompt = user("Use ultracode and ultrathink.");
    const first = await ask([prompt], options);
    expect(first.errorMessage).toBeUndefined();
    await ask([prompt, first, ...resultsFor(first)], options);
    return server.requests.slice(from).map(({ body: { metadata: _ids, system, ...body }, headers }) => ({
      // The first block is the CLI's own attribution line.
      ...{ ...body, system: system.slice(1) },
      betas: headers["anthropic-beta"],
    }));
  }

  const plain = await requestsWith({});
  expect(plain).toHaveLength(2);
  for (let round = 0; round < given.rounds; round++) {
    const settings = { ...sampleAll(tried, round), ...VALUES };
    expect(await requestsWith(settings), `round ${round}`).toEqual(plain);
    const accepted = await acceptedSettings(box);
    const dropped = Object.keys(settings).filter((name) => !(name in accepted));
    expect(dropped, "The CLI finds these invalid, or the whole file. Add to VALUES or LEFT_OUT.").toEqual([]);
  }
});
