"""Downloads a SmolLM2 model and writes it as GGUF: real-model-convert.py REPOSITORY FILE.

llama.cpp's own converter needs PyTorch, which is many times the size of the model.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import deserialize


def add_architecture(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)


def add_tokenizer(writer, config, tokenizer, chat_template):
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)


def as_float32(tensor):
    """NumPy has no bfloat16, which is the upper half of a float32."""
    if tensor["dtype"] != "BF16":
        sys.exit(f"Expected BF16 weights, found {tensor['dtype']}.")
    halves = np.frombuffer(tensor["data"], dtype="<u2")
    return (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])


def interleave(weights, heads):
    """Rotary embedding pairs a head's two halves in transformers, and neighbours in llama.cpp."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_tensors(writer, config, safetensors):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    q8 = gguf.GGMLQuantizationType.Q8_0
    for name, tensor in sorted(deserialize(safetensors)):
        weights = as_float32(tensor)
        if name.endswith("q_proj.weight"):
            weights = interleave(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = interleave(weights, config["num_key_value_heads"])
        target = names.get_name(name, try_suffixes=(".weight",))
        if weights.ndim == 1:
            writer.add_tensor(target, weights)
        else:
            writer.add_tensor(target, gguf.quantize(weights, q8), raw_dtype=q8)


def main(repository, target):
    def fetch(name):
        return Path(
            hf_hub_download(repository, name, cache_dir=Path(target).parent / "hub")
        ).read_bytes()

    config = json.loads(fetch("config.json"))
    chat_template = json.loads(fetch("tokenizer_config.json"))["chat_template"]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_name(repository)
    add_architecture(writer, config)
    add_tokenizer(writer, config, json.loads(fetch("tokenizer.json")), chat_template)
    add_tensors(writer, config, fetch("model.safetensors"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
