packages:
  - packages/*
  - services/*
  - test
# No dependency may compile or download anything while it installs.
ignoreScripts: true
autoInstallPeers: false
# The bundle in dist/ looks for these optional peers from the root.
publicHoistPattern:
  - onnxruntime-node
  - node-llama-cpp
# A checkout runs GGUF models on the CPU build for its platform. The others would add 700 MB.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda*"
  - "@node-llama-cpp/*-vulkan"
  - "@node-llama-cpp/linux-armv7l"
  - "@node-llama-cpp/linux-riscv64"
