import { apiFailure, png, reply, requestText, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { IMAGE, modelOf, PIXEL, resultsFor, rig, user } from "./helpers.ts";
import { answer, notices } from "./observe.ts";

const BAD = { ...IMAGE, data: png({ width: 2, height: 2 }) };
const shows = ({ body }, data) => JSON.stringify(body).includes(data);
const options = { model: modelOf("claude-opus-5-5"), reasoning: "low", sessionId: "s" };

function refusing(message, data = BAD.data) {
  return (request) => (shows(request, data) ? apiFailure(400, "invalid_request_error", message) : answer());
}

test.for([
  ["the CLI knows", "Could not process image"],
  ["only a gateway uses", "This route does not take such images"],
])("an image that is refused in words that %s is left out from then on", { tags: "slow" }, async ([_name, message]) => {
  const { server, ask, events } = await rig({ plan: false });
  server.script = refusing(message);
  const messages = [user([IMAGE])];
  messages.push(await ask(messages, options), user([{ type: "text", text: "And this" }, BAD]));
  const recovered = await ask(messages, options);
  const before = server.requests.length;
  await ask([...messages, recovered, user("Go on")], options);

  expect(recovered).toMatchObject({ stopReason: "stop", content: [{}, { text: "Done." }] });
  expect(notices(events)).toEqual([expect.stringContaining("refused an image")]);
  expect(server.requests.slice(before).map((later) => [shows(later, PIXEL), later.refusal])).toEqual([
    [true, undefined],
  ]);
  expect(requestText(server.requests.at(-1))).toContain("An image was left out");
});

test.for(["Could not process image", "No images here"])(
  "after %j for an older image in a tool result, later turns cost one request",
  { tags: "slow" },
  async (message) => {
    const { server, ask } = await rig({ plan: false });
    server.reply(reply(toolCall("read", { path: "a" })), answer());
    const messages = [user("Read")];
    const call = await ask(messages, options);
    messages.push(call, ...resultsFor(call, [BAD]));
    messages.push(await ask(messages, options), user([IMAGE]));
    server.reply(answer());
    messages.push(await ask(messages, options), user("More"));
    server.script = refusing(message);
    messages.push(await ask(messages, options), user("Go on"));
    const before = server.requests.length;
    expect([messages.at(-2).stopReason, (await ask(messages, options)).stopReason]).toEqual(["stop", "stop"]);
    expect(server.requests).toHaveLength(before + 1);
  },
);

test("an image that one model's route refused is shown to another model", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ plan: false });
  const textOnly = refusing("This route does not take images", PIXEL);
  server.script = (request) => (request.body.model === options.model.id ? textOnly(request) : answer());
  const messages = [user([IMAGE])];
  messages.push(await ask(messages, options), user("Look again"));
  const before = server.requests.length;
  messages.push(await ask(messages, { model: modelOf("claude-sonnet-4-6") }), user("Back"));
  await ask(messages, options);
  expect(server.requests.slice(before).map((later) => shows(later, PIXEL))).toEqual([true, false]);
});

test("a refusal that names an image stands if the request has none", { tags: "slow" }, async () => {
  const { server, ask, warmth } = await rig({ plan: false });
  server.script = () => apiFailure(403, "permission_error", "No images here");
  expect([(await ask([user("Hi")])).errorCode, warmth()]).toEqual(["refused", [false]]);
});

test("an SVG becomes a note, and the image in a failed tool's result is sent after it", async () => {
  const { server, ask } = await rig();
  server.script = answer;
  const svg = { type: "image", mimeType: "image/svg+xml", data: btoa("<svg/>") };
  const call = { role: "assistant", content: [{ type: "toolCall", id: "a", name: "read", arguments: {} }] };
  const [result] = resultsFor(call, [svg, IMAGE]);
  await ask([user("Read"), call, { ...result, isError: true }]);
  expect(server.requests.map((request) => [request.refusal, shows(request, PIXEL)])).toEqual([[undefined, true]]);
  expect(requestText(server.requests[0])).toContain("not PNG, JPEG, GIF or WebP");
});
