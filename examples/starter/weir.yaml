# Modules whose exports are agents.
agents:
  - ./agents.ts

# Databases and files that questions can be asked of. `weir sources add` registers one too.
# sources:
#   - name: shop
#     url: ./shop.sqlite

# A chat model is optional: PROVIDER/NAME, a name at OPENAI_BASE_URL, or a .gguf file.
# model: openai/gpt-5

applications:
  welcome:
    agents: [greeter]
    budget: { costUsd: 1 }
