"""Download a Llama-shaped model from Hugging Face and write it as GGUF, in 8 bits.

`lab.small_model` runs this in an environment of its own: `python to_gguf.py MODEL FILE`.
llama.cpp's own converter would need PyTorch.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

gguf, hub, numpy, safetensors = map(
    import_module, ("gguf", "huggingface_hub", "numpy", "safetensors")
)


def convert(model: str, target: Path) -> None:
    def fetched(name: str) -> bytes:
        return Path(hub.hf_hub_download(model, name)).read_bytes()

    config = json.loads(fetched("config.json"))
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config)
    _add_tokenizer(writer, config, json.loads(fetched("tokenizer.json")))
    writer.add_chat_template(json.loads(fetched("tokenizer_config.json"))["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in safetensors.deserialize(fetched("model.safetensors")):
        weights, known_as = _weights(name, tensor, config), names.get_name(name, (".weight",))
        if weights.ndim == 1:
            writer.add_tensor(known_as, weights)
        else:
            kind = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(known_as, gguf.quants.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe(writer: Any, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: Any, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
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


def _weights(name: str, tensor: dict[str, Any], config: dict[str, Any]) -> Any:
    # A bfloat16 is the upper half of a float32.
    halves = numpy.frombuffer(tensor["data"], numpy.uint16)
    weights = (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(tensor["shape"])
    key = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}.get(
        name.split(".")[-2]
    )
    if key is None:
        return weights
    # llama.cpp rotates neighbouring pairs, where Hugging Face rotates a head's two halves.
    by_half = weights.reshape(config[key], 2, -1, weights.shape[1])
    return by_half.swapaxes(1, 2).reshape(weights.shape)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
