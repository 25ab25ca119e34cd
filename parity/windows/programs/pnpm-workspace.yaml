# Wine does not show a link as one, so Node would not find a linked package's dependencies.
nodeLinker: hoisted
ignoreScripts: true
autoInstallPeers: false
supportedArchitectures:
  os: [win32]
  cpu: [x64]
