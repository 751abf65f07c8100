"""Writes GPT-2 as a GGUF file that can be chatted with: gpt2_to_gguf.py TARGET.

GPT-2 was never taught to chat. Its template makes a conversation a page of questions and answers, one to a line, so
the end of a line is the end of an answer.
"""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

MODEL = "openai-community/gpt2"
LINE_BREAK, BLANK_LINE = "Ċ", "ĊĊ"
UNPRINTED = {LINE_BREAK, BLANK_LINE, "<|endoftext|>"}
TEMPLATE = (
    "Q: What is the capital of Spain?\nA: The capital of Spain is Madrid.\n"
    "{% for message in messages %}{% if message.content %}"
    "{{ {'user': 'Q: ', 'assistant': 'A: '}.get(message.role, 'Note: ') + message.content + '\\n' }}"
    "{% endif %}{% endfor %}"
    "{% if add_generation_prompt %}A:{% endif %}"
)


def read_json(name):
    return json.loads(Path(hf_hub_download(MODEL, name)).read_text(encoding="utf-8"))


def add_shape(writer, config):
    writer.add_block_count(config["n_layer"])
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_head_count(config["n_head"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])


def add_tokenizer(writer, config, tokenizer):
    ids = tokenizer["vocab"]
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in UNPRINTED else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges(tokenizer["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(ids[LINE_BREAK])
    writer.add_eot_token_id(ids[BLANK_LINE])
    writer.add_chat_template(TEMPLATE)


def add_weights(writer, config, weights):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, config["n_layer"])
    for key, tensor in weights.items():
        if key.endswith(".attn.bias"):  # the causal mask, which llama.cpp makes itself
            continue
        if key.startswith("h.") and tensor.ndim == 2:  # GPT-2 keeps its layers' matrices transposed
            tensor = tensor.T.copy()
        writer.add_tensor(names.get_name(key, try_suffixes=(".weight", ".bias")), tensor)


config = read_json("config.json")
writer = gguf.GGUFWriter(sys.argv[1], "gpt2")
add_shape(writer, config)
add_tokenizer(writer, config, read_json("tokenizer.json")["model"])
add_weights(writer, config, load_file(hf_hub_download(MODEL, "model.safetensors")))
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
