packages:
  - packages/*
  - services/*
  - test
# No dependency may compile or download anything while it installs.
ignoreScripts: true
autoInstallPeers: false
