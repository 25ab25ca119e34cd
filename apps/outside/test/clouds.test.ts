import { join } from "node:path";
import { reply, startModelServer, text } from "@pi-claude/model-server";
import { createSandbox, NEW_HOST, OLD_HOST, startPi } from "@pi-claude/testbed";
import { describe, expect, onTestFinished, test } from "vitest";
import { startCloudMock } from "../src/cloud-mock.ts";
import { BEDROCK, FOUNDRY, PROFILE_ARN, VERTEX } from "../src/clouds.ts";
import { ask, expectToolLoop, recipe } from "./helpers.ts";

async function open(cloud, { host = NEW_HOST, model, config, cliSettings } = {}) {
  const parts = new AsyncDisposableStack();
  onTestFinished(() => parts.disposeAsync());
  const server = parts.use(await startModelServer({ script: () => reply(text("Hi.")) }));
  const mock = parts.use(await startCloudMock(cloud, server));
  // The base URL and both proxies lead here, so that whatever goes astray stays on this machine and shows.
  const astray = parts.use(await startModelServer());
  const env = { ...cloud.env(mock.url), ANTHROPIC_AUTH_TOKEN: undefined, HTTP_PROXY: astray.url };
  const box = parts.use(await createSandbox({ server: astray, plan: false, env, config }));
  if (cliSettings) box.write(join(box.home, ".claude/settings.json"), JSON.stringify(cliSettings));
  return { server, mock, astray, pi: await startPi(box, host, { model }) };
}

describe.each([BEDROCK, VERTEX, FOUNDRY])("$name", (cloud) => {
  test.for([OLD_HOST, NEW_HOST])("a tool loop on $name takes two requests, and none goes elsewhere", async (host) => {
    const { pi, server, mock, astray } = await open(cloud, { host });
    await expectToolLoop(pi, server);
    expect(mock.ids).toHaveLength(2);
    expect([...astray.requests, ...astray.otherRequests]).toEqual([]);
  });

  test("pi's model ids arrive as ids that the cloud knows", async () => {
    const { pi, server, mock } = await open(cloud);
    const models = ["claude-haiku-4-5", "claude-opus-4-5", "claude-opus-5-5"];
    for (const modelId of models) {
      await pi.send({ type: "set_model", provider: "claude", modelId });
      expect(await ask(pi)).toEqual(["Hi."]);
    }
    expect(server.requests.map(({ body }) => body.model.replace(/-\d{8}$/, ""))).toEqual(models);
    expect([mock.ids.length, pi.notices]).toEqual([3, []]);
  });

  test("a model that the cloud lacks is named in one error", async () => {
    const { pi } = await open(cloud, { model: "claude-opus-4-7" });
    expect(await ask(pi)).toEqual([expect.stringContaining("claude-opus-4-7")]);
  });
});

test("modelOverrides sends a model to an inference profile", async () => {
  const [cliSettings] = recipe("Your own id for a model").json;
  const { pi, server, mock } = await open(BEDROCK, { model: "claude-haiku-4-5", cliSettings });
  await expectToolLoop(pi, server);
  expect([mock.ids, pi.notices]).toEqual([[PROFILE_ARN, PROFILE_ARN], []]);
});

test("when modelOverrides leads to another model, the user is told which one answered", async () => {
  const cliSettings = { modelOverrides: { "claude-opus-4-6": "us.anthropic.claude-sonnet-4-6" } };
  const { pi } = await open(BEDROCK, { model: "claude-opus-4-6", cliSettings });
  expect(await ask(pi)).toEqual(["Hi."]);
  expect(pi.notices).toEqual([expect.stringContaining("claude-sonnet-4-6")]);
});

test.for([
  { cloud: BEDROCK, model: PROFILE_ARN },
  { cloud: FOUNDRY, model: "team-deployment" },
])("an id of $cloud.name is added as a model of its own", async ({ cloud, model }) => {
  const [config] = recipe("An ARN or a deployment as a model of its own").json;
  const { pi, server, mock } = await open(cloud, { model, config });
  await expectToolLoop(pi, server);
  expect(mock.ids).toEqual([model, model]);
});
