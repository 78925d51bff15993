"""Writes whisper-tiny in whisper.cpp's format: whisper_cpp.py FOLDER"""

import struct
import sys
from pathlib import Path

from _whisper import CONFIG, MEL_FILTERS, TOKENS, WEIGHTS

MAGIC = 0x67676D6C
SHAPE = (
    "vocab_size",
    *("max_source_positions", "d_model", "encoder_attention_heads", "encoder_layers"),
    *("max_target_positions", "d_model", "decoder_attention_heads", "decoder_layers"),
    "num_mel_bins",
)
RENAMED = {
    "layers.": "blocks.",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def tensor(name, weight):
    for old, new in RENAMED.items():
        name = name.replace(old, new)
    half = weight.ndim > 1 and "positional" not in name
    if "conv" in name and weight.ndim == 1:
        weight = weight[:, None]
    heading = integers(weight.ndim, len(name), half, *reversed(weight.shape))
    return heading + name.encode() + weight.astype("<f2" if half else "<f4").tobytes()


with Path(sys.argv[1], "ggml-tiny.bin").open("wb") as file:
    file.write(integers(MAGIC, *(CONFIG[key] for key in SHAPE), True, *MEL_FILTERS.shape))
    file.write(MEL_FILTERS.tobytes() + integers(len(TOKENS)))
    file.writelines(integers(len(token)) + token for token in TOKENS)
    file.writelines(tensor(name, weight) for name, weight in WEIGHTS.items())
