"""Makes a small real model to test with: stand_in.py HUB_NAME OUT.gguf

Takes a SmolLM2 or SmolVLM checkpoint from the model hub and writes it as a Q8_0 GGUF, without
torch. SmolVLM's eyes go beside it, in mmproj-OUT.gguf.
"""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

EYES = ("model.vision_model.", "model.connector.")


def describe_network(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def describe_tokenizer(writer, tokenizer, chat_template):
    ids = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in tokenizer["added_tokens"]}
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if n in special else gguf.TokenType.NORMAL for n in range(len(ids))]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)


def describe_eyes(writer, config):
    vision = config["vision_config"]
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    writer.add_vision_preproc_image_size(vision["image_size"])  # one tile, not 16: much quicker
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)


def tensors(path):
    """The bfloat16 tensors of a safetensors file, as float32."""
    raw = np.memmap(path, np.uint8, "r")
    start = 8 + int(raw[:8].view("<u8")[0])
    entries = json.loads(bytes(raw[8:start]))
    entries.pop("__metadata__", None)
    for name, entry in entries.items():
        assert entry["dtype"] == "BF16", entry
        low, high = entry["data_offsets"]
        halves = np.array(raw[start + low : start + high]).view("<u2")
        yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def add_weights(writer, config, path):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in tensors(path):
        if name.startswith(EYES):
            continue
        if count := heads.get(name.split(".")[-2]):  # GGUF interleaves the rotary pairs
            tensor = (
                tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
            )
        add_tensor(writer, names, name.replace("text_model.", ""), tensor)


def add_eye_weights(writer, config, path):
    layers = config["vision_config"]["num_hidden_layers"]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, layers)
    for name, tensor in tensors(path):
        if name.startswith(EYES):
            add_tensor(writer, names, name, tensor)


def add_tensor(writer, names, name, tensor):
    is_matrix = tensor.ndim == 2 and ".embeddings." not in name
    kind = gguf.GGMLQuantizationType.Q8_0 if is_matrix else gguf.GGMLQuantizationType.F32
    name = names.get_name(name, (".weight", ".bias"))
    writer.add_tensor(name, gguf.quantize(tensor, kind), raw_dtype=kind)


@contextmanager
def writing(target, architecture):
    draft = target.with_suffix(".part")
    writer = gguf.GGUFWriter(draft, architecture)
    yield writer
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(target)


def convert(hub_name, target):
    folder = Path(snapshot_download(hub_name, allow_patterns=["*.json", "model.safetensors"]))
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    weights = folder / "model.safetensors"
    if "vision_config" in config:
        with writing(target.with_name(f"mmproj-{target.name}"), "clip") as writer:
            describe_eyes(writer, config)
            add_eye_weights(writer, config, weights)
        config = config["text_config"]
    with writing(target, "llama") as writer:
        describe_network(writer, config)
        describe_tokenizer(writer, tokenizer, chat["chat_template"])
        add_weights(writer, config, weights)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
