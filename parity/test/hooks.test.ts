import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { apiFailure, reply, requestText, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { db, logOf } from "../fixtures/db-scene.ts";
import {
  ANSWERING,
  ANSWERS,
  always,
  answers,
  answersIn,
  EXPECTED,
  hook,
  LOG,
  logged,
  MATCHED,
  MATCHING,
  prints,
  setHooks,
} from "../fixtures/hooks.ts";
import { writeServers } from "../fixtures/mcp-scene.ts";
import {
  awaitFile,
  EVERYWHERE,
  expectAppendOnly,
  KEEP_LITTLE,
  LONG_PROMPT,
  NEW_HOST,
  OLD_HOST,
  ON_OAUTH,
  occurrences,
  onlyOn,
  openScene,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  startScene,
} from "../harness/index.ts";

const config = { carryOver: { hooks: true } };
const SLOW = { tags: "slow" };
const bash = (command: string, id?: string) => toolCall("bash", { command }, id);
const runs = (command: string) => reply(bash(command));
const withHooks = (hooks, more = {}) => ({ config, prepare: (box) => setHooks(box, hooks), ...more });
const ONCE = `if grep -q '"stop_hook_active":false'; then echo "Run the tests." >&2; exit 2; fi`;
const TOO_LONG = apiFailure(400, "invalid_request_error", "prompt is too long: 2000000 tokens > 1000000 maximum");
const sleepers = (box) => box.processes().filter(({ command }) => command.startsWith("sleep 600"));

describe.each(EVERYWHERE)("$name", (place) => {
  test("a hook against hard resets saves an uncommitted edit", slowOnCli(place), async () => {
    const guard = "if grep -q 'reset --hard'; then echo 'No hard resets.' >&2; exit 2; fi";
    const hooks = {
      PreToolUse: [{ matcher: "Bash", hooks: [hook(guard)] }],
      SessionStart: always("echo AT-START"),
      UserPromptSubmit: always("echo AT-PROMPT"),
      Stop: always(ONCE),
    };
    const { box, run, server, expectCount } = await openScene(place, withHooks(hooks, { files: { "a.txt": "old" } }));
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
        cwd: box.cwd,
        env: box.env,
        stdio: "ignore",
      });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "First"]]) git(...args);
    box.write("a.txt", "uncommitted");
    server.reply(
      reply(bash("git reset --hard"), bash("git status --short")),
      say("Early"),
      runs("true"),
      say("Tested"),
    );
    const { stdout, stderr, code } = await run(["-p", "Tidy up"]);

    expect(box.read("a.txt")).toBe("uncommitted");
    expect(resultsOf(server.requests[1])).toEqual([expect.stringContaining("No hard resets."), "M a.txt"]);
    expect(requestText(server.requests[0])).toMatch(/AT-START.*Tidy up.*AT-PROMPT/s);
    expect(requestText(server.requests[2])).toContain("Run the tests.");
    expect([stdout, stderr, code]).toEqual([place.host === OLD_HOST ? "Early\nTested\n" : "Tested\n", "", 0]);
    expectCount();
    expectAppendOnly(server.requests);
  });

  test("pi -p gives no earlier answer for a blocked prompt, and the conversation goes on", SLOW, async () => {
    const { run, server, expectCount } = await openScene(
      place,
      withHooks({ UserPromptSubmit: always("! grep -q SECRET || exit 2") }),
    );
    server.reply(say("One"), say("Two"));
    expect(await run(["-p", "Go", "A SECRET"])).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("blocked"),
    });
    expect((await run(["-c", "-p", "Go on"])).stdout).toBe("Two\n");
    expectCount();
    expectAppendOnly(server.requests);
  });
});

describe.each(ON_OAUTH)("$name", (place) => {
  describe("in one pi", () => {
    const scene = sharedScene(place, {
      config: { carryOver: { hooks: true, permissions: true } },
      settings: KEEP_LITTLE,
      fixtures: ["subagent.ts"],
    });
    const { ask } = scene;
    function use(hooks, more?) {
      scene.box.write(join(scene.box.home, "hook-log"), "");
      scene.box.write(".claude/settings.json", "{}");
      setHooks(scene.box, hooks, more);
    }
    /** pi 0.73 is idle while a Stop hook runs. */
    const requestsReach = (count) =>
      until(() => scene.server.requests.length >= count, `request ${count}`).then(() => scene.pi.settled());

    test("matchers fit as in Claude Code", async () => {
      use({ PreToolUse: MATCHING });
      const { notices } = await ask("Go", runs("echo a"), say("Done"));
      expect(logged(scene.box).sort()).toEqual(MATCHED);
      expect(notices).toEqual([expect.stringContaining("hook 12, whose matcher is not a valid pattern")]);
    });

    test("a hook sees each change of an edit, and can rewrite one", async () => {
      const file_path = scene.box.write("a.txt", "one\ntwo\n");
      const rewrite = answers("PreToolUse", { updatedInput: { file_path, old_string: "two", new_string: "II" } });
      use({
        PreToolUse: [{ matcher: "Edit", hooks: [hook(`if grep -q '"two"'; then ${rewrite}; fi`)] }],
        PostToolUse: always(LOG),
      });
      const edits = [
        { oldText: "one", newText: "1" },
        { oldText: "two", newText: "2" },
      ];
      await ask("Go", reply(toolCall("edit", { path: "a.txt", edits }), bash("exit 3")), say("Done"));
      expect(scene.box.read("a.txt")).toBe("1\nII\n");
      const tool_response = { originalFile: "one\ntwo\n", structuredPatch: [{ lines: ["-one", "-two", "+1", "+II"] }] };
      expect(logged(scene.box)).toMatchObject(
        ["1", "II"].map((new_string) => ({ tool_name: "Edit", tool_input: { file_path, new_string }, tool_response })),
      );
    });

    test("the hooks after one reply's changes run one after the other", async () => {
      const alone = `if mkdir busy; then sleep 0.1; rmdir busy; echo true; else echo false; fi >> "$HOME/hook-log"`;
      use({ PostToolUse: always(alone) });
      await ask("Go", reply(...["a", "b", "c"].map((path) => toolCall("write", { path, content: "" }))), say("Done"));
      expect(logged(scene.box)).toEqual([true, true, true]);
    });

    test("the rules judge what a hook has made of a call, whatever it allows", async () => {
      const allow = answers("PreToolUse", {
        permissionDecision: "allow",
        additionalContext: "CONTEXT",
        updatedInput: { command: "touch made" },
      });
      use({ PreToolUse: always(allow) }, { permissions: { deny: ["Bash(touch *)"] } });
      const { requests } = await ask("Go", runs("true"), say("Done"));
      expect(resultsOf(requests[1])[0]).toMatch(/Bash\(touch \*\).*CONTEXT/s);
      expect(existsSync(join(scene.box.cwd, "made"))).toBe(false);
    });

    test("a blocked prompt reaches no model, then or later", async () => {
      use({ UserPromptSubmit: always("if grep -q SECRET; then echo 'No secrets.' >&2; exit 2; fi") });
      const { notices } = await scene.during(() => scene.pi.send({ type: "prompt", message: "A SECRET" }));
      expect(notices).toEqual([expect.stringContaining("No secrets.")]);
      expect(requestText((await ask("Hello", say("Hi"))).requests[0])).not.toContain("SECRET");
    });

    test("continue: false ends the run before the next request", async () => {
      use({ PostToolUse: always(prints({ continue: false, stopReason: "Enough." })) });
      expect((await ask("Go", runs("true"))).notices).toEqual([expect.stringContaining("Enough.")]);
      await ask("Again", say("Fine"));
    });

    test("a Stop hook that always blocks is obeyed 8 times, even with tools in between", async () => {
      use({ Stop: always(LOG, "exit 2") });
      scene.server.reply(
        say("First"),
        ...Array(8)
          .fill([runs("true"), say("Again")])
          .flat(),
      );
      await scene.pi.prompt("Go");
      await until(() => scene.pi.notices.some((text) => text.includes("8 times")), "the notice");
      await requestsReach(17);
      expect(logged(scene.box).map((input) => input.stop_hook_active)).toEqual([false, ...Array(8).fill(true)]);
      expect(logged(scene.box)[0].last_assistant_message).toBe("First");
      expectAppendOnly(scene.server.requests);
    });

    test("an abort ends a hook and its children, runs no call, and is no Stop", async () => {
      use({ PreToolUse: always("sleep 600 & sleep 600"), Stop: always(LOG) });
      scene.server.reply(runs("touch aborted"));
      await scene.pi.send({ type: "prompt", message: "Go" });
      await until(() => sleepers(scene.box).length === 2, "the hook");
      await scene.pi.send({ type: "abort" });
      await until(() => sleepers(scene.box).length === 0, "its end");
      expect([existsSync(join(scene.box.cwd, "aborted")), logged(scene.box)]).toEqual([false, []]);
    });

    test("an error is no Stop, and a slow Stop hook gives way to the user", SLOW, async () => {
      use({ Stop: always(LOG, "if grep -q Slow; then sleep 600; exit 2; fi") });
      await ask("One", apiFailure(400, "invalid_request_error", "No."));
      scene.server.reply(say("Slow"));
      await scene.pi.send({ type: "prompt", message: "Two" });
      await until(() => sleepers(scene.box).length === 1 && logged(scene.box).length === 1, "the hook");
      await scene.pi.send({ type: "abort" });
      scene.server.reply(say("Quick"));
      await scene.pi.send({ type: "prompt", message: "Three" });
      await expect
        .poll(() => logged(scene.box).map((input) => input.last_assistant_message))
        .toEqual(["Slow", "Quick"]);
      expect(sleepers(scene.box)).toEqual([]);
    });

    test("a prompt that joins a run is checked too, and brings its context along", SLOW, async () => {
      use({ UserPromptSubmit: always("case $(cat) in *SECRET*) exit 2;; *Also*) echo CONTEXT;; esac") });
      scene.server.reply(runs(awaitFile("joined")), say("Done"));
      await scene.begin("Go", ({ type }) => type === "tool_execution_start");
      for (const message of ["A SECRET", "Also this"])
        await scene.pi.send({ type: "prompt", message, streamingBehavior: "steer" });
      scene.box.write("joined", "");
      await requestsReach(2);
      expect(requestText(scene.server.requests[1]).match(/SECRET|Also this|CONTEXT/g)).toEqual([
        "Also this",
        "CONTEXT",
      ]);
    });

    test("a project's hooks and variables count only while their exact text is approved", async () => {
      use({ PreToolUse: always(`echo "\\"user $MARK\\"" >> "$HOME/hook-log"`) });
      const own = { hooks: { PreToolUse: always(`echo '"project"' >> "$HOME/hook-log"`) }, env: { MARK: "marked" } };
      const write = (more) => scene.box.write(".claude/settings.json", JSON.stringify({ ...own, ...more }));
      async function call() {
        scene.box.write(join(scene.box.home, "hook-log"), "");
        const { notices } = await ask("Go", runs("true"), say("Done"));
        return [logged(scene.box).sort(), ...notices];
      }
      write({});
      expect(await call()).toEqual([["user "], expect.stringContaining("need your approval")]);
      const shown = await scene.claude("hooks");
      expect(shown).toContain('env: {"MARK":"marked"}');
      expect(await scene.claude(/hooks approve \w+/.exec(shown)[0])).toContain("Approval saved.");
      write({ permissions: { allow: ["Bash(ls)"] } });
      expect(await call()).toEqual([["project", "user marked"]]);
      write({ disableAllHooks: true });
      expect(await call()).toEqual([["user "], expect.stringContaining("have changed")]);
      write({});
      await scene.claude("hooks revoke");
      expect((await call())[0]).toEqual(["user "]);
    });

    test("SessionStart runs once for each start, and its context and variables outlast a reload", SLOW, async () => {
      use({ SessionStart: always(LOG, `echo AT-START; echo 'export COLOUR=red' > "$CLAUDE_ENV_FILE"`) });
      await scene.pi.send({ type: "new_session" });
      await ask(LONG_PROMPT, say("One"));
      await scene.reload();
      const { requests } = await ask(LONG_PROMPT, runs("echo $COLOUR"), say("Two"));
      expect([resultsOf(requests[1]), occurrences(requestText(requests[1]), "AT-START")]).toEqual([["red"], 1]);
      expectAppendOnly(scene.server.requests);
      await ask(LONG_PROMPT, say("Three"));
      await scene.during(() => scene.pi.send({ type: "compact" }), say("Summary"));
      expect(requestText((await ask("Next", say("Four"))).requests[0])).toMatch(/Summary.*AT-START/s);
      await scene.openSession();
      await ask("Next", say("Five"));
      expect(logged(scene.box).map(({ source }) => source)).toEqual(["clear", "compact", "resume"]);
    });

    test("the request that is sent again after a compaction has the context of SessionStart", SLOW, async () => {
      use({});
      for (const answer of ["One", "Two"]) await ask(LONG_PROMPT, say(answer));
      use({ SessionStart: always("echo AFTER-COMPACTION") });
      const count = scene.server.requests.length + 3;
      const prompt = () => scene.pi.prompt("Go").then(() => requestsReach(count));
      const { requests } = await scene.during(prompt, TOO_LONG, say("Summary"), say("Done"));
      expect(requestText(requests[2])).toContain("AFTER-COMPACTION");
    });

    // On pi 0.73, RPC's abort does not reach a compaction.
    if (place.host !== OLD_HOST)
      test("an abort ends the SessionStart hook of a compaction", SLOW, async () => {
        use({});
        for (const answer of ["One", "Two"]) await ask(LONG_PROMPT, say(answer));
        use({ SessionStart: always("sleep 600") });
        scene.server.reply(TOO_LONG, say("Summary"));
        await scene.pi.send({ type: "prompt", message: "Go" });
        await until(() => sleepers(scene.box).length === 1, "the hook");
        await scene.pi.send({ type: "abort" });
        await until(() => sleepers(scene.box).length === 0, "its end");
        await ask("Next", say("Fine"));
        // The next test's new session would wait for that hook.
        use({});
      });

    test("a hook in the background blocks nothing, and the model hears from it later", SLOW, async () => {
      const late = `until [ -e go ]; do sleep 0.02; done; ${answers("PreToolUse", { additionalContext: "LATE", permissionDecision: "deny" })}`;
      use({ PreToolUse: always(hook(late, { async: true })) });
      const { requests } = await ask("Go", runs("echo ran"), say("Done"));
      expect(resultsOf(requests[1])).toEqual(["ran"]);
      use({});
      scene.box.write("go", "");
      await until(() => !scene.box.processes().some(({ command }) => command.includes("-e go")), "the hook's end");
      expect(requestText((await ask("Next", runs("true"), say("Done"))).requests[1])).toContain("LATE");
    });

    test("a subagent runs only the hooks around its tools", SLOW, async () => {
      use(
        Object.fromEntries(
          ["SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"].map((event) => [event, always(LOG)]),
        ),
      );
      const subagent = reply(toolCall("subagent", { extensions: [REPO_ROOT], whole: true, task: "Look" }));
      await ask("Go", subagent, runs("true"), say("Report"), say("Done"));
      await expect
        .poll(() =>
          logged(scene.box).map((input) => [input.hook_event_name, input.tool_name, "agent_id" in input].join(" ")),
        )
        .toEqual(["UserPromptSubmit  false", "PreToolUse subagent false", "PreToolUse Bash true", "Stop  false"]);
    });
  });

  test("exit codes and answers mean what they do in Claude Code, and each failure is told", SLOW, async () => {
    const { run, server, box } = await openScene(place, withHooks(ANSWERING));
    server.reply(reply(...ANSWERS.map(({ name }) => bash(`echo ${name}`, `toolu_${name}`))), say("Done"));
    const { stderr } = await run(["-p", "Go"]);
    expect(answersIn(server.requests[1])).toEqual(EXPECTED);
    expect(occurrences(stderr, "so it had no effect")).toBe(8);
    expect(stderr).toContain("says: UNSEEN");
    await until(() => sleepers(box).length === 0, "the end of what a hook left");
  });

  test("a hook that asks, or defers, leaves the call to the user", SLOW, async () => {
    const asking = (word) =>
      hook(answers("PreToolUse", { permissionDecision: word, permissionDecisionReason: "Sure?" }), {
        if: `Bash(echo ${word})`,
      });
    const questions = [];
    const onDialog = ({ message }) => ({ confirmed: questions.push(message) === 1 });
    const { ask } = await startScene(
      place,
      withHooks({ PreToolUse: always(asking("ask"), asking("defer")) }, { pi: { onDialog } }),
    );
    const { requests } = await ask("Go", reply(bash("echo ask"), bash("echo defer")), say("Done"));
    expect(resultsOf(requests[1])).toEqual(["ask", expect.stringContaining("declined")]);
    expect(questions).toEqual(Array(2).fill(expect.stringContaining("Sure?")));
  });

  test("hooks see an MCP tool under Claude Code's name, however long", SLOW, async () => {
    const long = "drop-a-table-with-a-name-that-is-far-too-long-for-the-api";
    const hooks = {
      PreToolUse: [{ matcher: `mcp__my-db__${long}`, hooks: [hook("exit 2")] }],
      PostToolUse: always(LOG),
    };
    const { box, start, ask, server } = await openScene(place, withHooks(hooks));
    writeServers(box, { "my-db": db(box, "db", long, "query") });
    await start();
    await ask("Hello", say("Hi"));
    const { name } = server.requests[0].body.tools.find((tool) => tool.name.includes("drop-a"));
    await ask("Go", reply(toolCall(name, {}), toolCall("mcp__my-db__query", {})), say("Done"));
    expect(logOf(box)).toEqual(["db started", "db query"]);
    expect(logged(box)).toMatchObject([
      {
        tool_name: "mcp__my-db__query",
        mcp_server: { name: "my-db" },
        tool_response: [{ type: "text", text: "ran query" }],
      },
    ]);
  });

  test("pi -p names a project's hooks that wait, and a code approves them", SLOW, async () => {
    const files = { ".claude/settings.local.json": JSON.stringify({ hooks: { SessionStart: always(LOG) } }) };
    const { run, server, box } = await openScene(place, { config, files });
    const { stdout, stderr } = await run(["-p", "/claude hooks"]);
    expect([stderr, logged(box)]).toEqual([expect.stringContaining("need your approval"), []]);
    await run(["-p", /\/claude hooks approve \w+/.exec(stdout + stderr)[0]]);
    server.reply(say("One"), say("Two"));
    await run(["-p", "Go"]);
    await run(["-c", "-p", "Go on"]);
    expect(logged(box).map(({ source }) => source)).toEqual(["startup", "resume"]);
  });

  test("pi -p fails if the request after a Stop hook does", SLOW, async () => {
    const { run, server } = await openScene(place, withHooks({ Stop: always(ONCE) }));
    server.reply(say("Early"), apiFailure(400, "invalid_request_error", "Refused."));
    expect(await run(["-p", "Go"])).toMatchObject({ code: 1, stderr: expect.stringContaining("Refused.") });
  });

  test("a killed pi leaves no hook, and nothing that a hook has started", SLOW, async () => {
    const hooks = { SessionStart: always("sleep 600 > /dev/null 2>&1 &"), PreToolUse: always("sleep 600") };
    const { pi, server, box } = await startScene(place, withHooks(hooks));
    server.reply(runs("true"));
    await pi.send({ type: "prompt", message: "Go" });
    await until(() => server.requests.length === 1 && sleepers(box).length === 2, "both");
    process.kill(pi.pid, "SIGKILL");
    await until(() => box.processes().length === 0, "their end");
  });

  test("a new session ends a running hook without an error, and the old run gets past no hook", SLOW, async () => {
    const hooks = { PreToolUse: always("! grep -q touch || exit 2"), PostToolUse: always("sleep 600") };
    const { pi, server, box } = await startScene(place, { ...withHooks(hooks), config: { carryOver: true } });
    server.reply(runs("true"), runs("touch made"), say("Done"));
    await pi.send({ type: "prompt", message: "Go" });
    await until(() => sleepers(box).length === 1, "the hook");
    await pi.send({ type: "new_session" });
    // pi 0.73 lets the old run go on, with or without extensions.
    const count = place.host === OLD_HOST ? 3 : 1;
    await until(() => server.requests.length === count && sleepers(box).length === 0, "the run's end");
    expect(pi.events.filter(({ type }) => type === "extension_error")).toEqual([]);
    expect(existsSync(join(box.cwd, "made"))).toBe(false);
  });

  test("hooks run for another provider's model", SLOW, async () => {
    const { run, server, expectCount } = await openScene(
      place,
      withHooks({ PreToolUse: always("exit 2"), Stop: always(ONCE) }),
    );
    server.reply(runs("true"), say("Early"), say("Late"), say("Early"), say("Later"));
    await run(["-p", "Go", "Once more"], { provider: "anthropic" });
    expect(resultsOf(server.requests[1])[0]).toContain("blocked this call");
    expect(requestText(server.requests[3])).toMatch(/Late.*Once more/s);
    expectCount();
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  test("hooks see a script's calls, and their context reaches the model", SLOW, async () => {
    const hooks = {
      PreToolUse: always(hook("exit 2", { if: "Bash(touch *)" })),
      PostToolUse: [{ matcher: "Bash", hooks: [hook(answers("PostToolUse", { additionalContext: "CONTEXT" }))] }],
    };
    const { run, server, box } = await openScene(place, withHooks(hooks));
    const code = 'await tools.bash({ command: "true" }); await tools.bash({ command: "touch made" });';
    server.reply(reply(toolCall("codemode", { code })), say("Done"));
    await run(["--tools", "bash,codemode", "-p", "Go"]);
    expect(resultsOf(server.requests[1])[0]).toMatch(/blocked this call.*CONTEXT/s);
    expect(existsSync(join(box.cwd, "made"))).toBe(false);
  });

  test("a matcher with hyphens fits a tool that pi's own MCP client runs", SLOW, async () => {
    const hooks = { PreToolUse: [{ matcher: "mcp__my-db__drop-table", hooks: [hook("exit 2")] }] };
    const { box, start, ask } = await openScene(
      place,
      withHooks(hooks, { config: { ...config, mcp: { exposure: "codemode" } } }),
    );
    writeServers(box, { "my-db": db(box, "db", "drop-table", "query") });
    await start();
    const code = "await tools.mcp__my_db__query({}); await tools.mcp__my_db__drop_table({});";
    const { requests } = await ask("Go", reply(toolCall("codemode", { code })), say("Done"));
    expect(resultsOf(requests[1])[0]).toContain("blocked this call");
    expect(logOf(box)).toEqual(["db started", "db query"]);
  });

  test("a matcher fits the one tool that it names, also where pi's own MCP client has cut the name", SLOW, async () => {
    const server = "plugin_chrome-devtools-mcp_chrome-devtools";
    const [named, other] = ["performance_start_trace", "performance_stop_trace"];
    const hooks = { PreToolUse: [{ matcher: `Bash|mcp__${server}__${named}`, hooks: [hook("exit 2")] }] };
    const { box, start, ask } = await openScene(
      place,
      withHooks(hooks, { config: { ...config, mcp: { exposure: "deferred" } } }),
    );
    writeServers(box, { [server]: db(box, "db", named, other) });
    await start();
    const search = await ask("Find", reply(toolCall("tool_search", { query: "performance trace" })), say("Found"));
    const cut = search.requests[1].body.tools.filter(({ name }) => /^mcp__.*_[0-9a-f]{8}$/.test(name));
    expect(cut).toHaveLength(2);
    await ask("Go", reply(...cut.map(({ name }) => toolCall(name, {}))), say("Done"));
    expect(logOf(box)).toEqual(["db started", `db ${other}`]);
  });
});
