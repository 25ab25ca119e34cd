packages:
  - packages/*
  - apps/*
  - apps/testbed/node20
  - parity
linkWorkspacePackages: true
autoInstallPeers: false
# Hashing the built binaries for this cache takes a quarter of a first install.
sideEffectsCache: false
# To write a shell wrapper instead, pnpm decodes the whole binary as text, which for node and claude is slow.
preferSymlinkedExecutables: true
allowBuilds:
  "@anthropic-ai/claude-code": true
  "@google/genai": false
  bun: true
  esbuild: true
  koffi: false
  node: true
  protobufjs: false
