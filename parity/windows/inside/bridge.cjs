// Runs a program for a test. Under Wine, Node cannot use a pipe of Linux's, so the streams go through two sockets.
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { connect } = require("node:net");

const { command, args, cwd, env, ports } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const [main, errors] = ports.map((port) => connect({ host: "127.0.0.1", port, allowHalfOpen: true }));
const child = spawn(command, args, { cwd, env });
main.pipe(child.stdin).on("error", () => {});
child.stdout.pipe(main);
child.stderr.pipe(errors);
errors.once("data", () => child.kill("SIGKILL"));
const sent = [main, errors].map((socket) => new Promise((resolve) => socket.once("finish", resolve)));
child.once("close", (code) => Promise.all(sent).then(() => process.exit(code ?? 1)));
