// What the claude program does behind a gateway.
import { apiFailure, png, reply, text } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { asked, bareCli, HI, stage } from "./bare-cli.ts";

describe("the claude program", { tags: "slow" }, () => {
  test("takes a model, headers and extra fields while it runs", async () => {
    const { server, box } = await stage({ plan: false });
    server.reply(reply(text("Yes.")));
    const { ask, turn } = await bareCli(box);
    const env = { ANTHROPIC_CUSTOM_HEADERS: "X-Team: a", CLAUDE_CODE_EXTRA_BODY: '{"service_tier":"auto"}' };
    await ask({ subtype: "apply_flag_settings", settings: { model: "claude-haiku-4-5-20251001", env } });
    await turn(HI);
    expect(server.requests).toMatchObject([
      { body: { model: "claude-haiku-4-5-20251001", service_tier: "auto" }, headers: { "x-team": "a" } },
    ]);
  });

  test("treats an id in modelOverrides as the model that it stands for", async () => {
    const { server, box } = await stage({ plan: false, server: { aliases: { team: "claude-haiku-4-5" } } });
    server.reply(reply(text("Yes.")));
    const settings = JSON.stringify({ modelOverrides: { "claude-haiku-4-5-20251001": "team" } });
    await (await bareCli(box, { model: "team", args: ["--safe-mode", "--settings", settings] })).turn(HI);
    expect(server.requests.map(({ body, refusal }) => [body.model, refusal])).toEqual([["team", undefined]]);
  });

  test("reports a refused image, and then asks again without it", async () => {
    const { server, box } = await stage({ plan: false });
    server.reply(apiFailure(400, "invalid_request_error", "Could not process image"), reply(text("Yes.")));
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: png({}) } };
    const { turn, frames } = await bareCli(box, { history: [asked([image])] });
    expect((await turn([])).result).toBe("Yes.");
    expect(frames.find(({ error }) => error).message.content[0].text).toMatch(/\bimage\b/);
    expect(JSON.stringify(server.requests[1].body)).not.toContain(image.source.data);
  });

  test("gives the type of an error, but no retry-after, and no words for a refused x-api-key", async () => {
    const { server, box } = await stage({ plan: false });
    server.reply(apiFailure(429, "billing_error", "No more.", { "retry-after": "987654" }));
    server.script = () => apiFailure(401, "authentication_error", "invalid x-api-key");
    const { turn, frames } = await bareCli(box);
    expect(await turn(HI)).toMatchObject({ api_error_status: 429, api_error_type: "billing_error" });
    expect(JSON.stringify(frames)).not.toMatch(/\b987654/);
    expect(await turn(HI)).toMatchObject({ api_error_status: 401, result: expect.stringMatching(/^Not logged in/) });
  });
});
