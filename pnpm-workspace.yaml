packages:
  - packages/*
  - services/*
  - test
# No dependency may compile or download anything while it installs.
ignoreScripts: true
autoInstallPeers: false
# A checkout runs GGUF models on the CPU build for its platform. The others would add 700 MB.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda*"
  - "@node-llama-cpp/*-vulkan"
  - "@node-llama-cpp/linux-armv7l"
  - "@node-llama-cpp/linux-riscv64"
