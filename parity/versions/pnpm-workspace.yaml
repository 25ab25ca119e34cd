# This file makes the folder a workspace of its own, with its own lock file.
sideEffectsCache: false
preferSymlinkedExecutables: true
allowBuilds:
  "@anthropic-ai/claude-code": true
