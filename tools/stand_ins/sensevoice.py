"""Writes whisper-tiny with SenseVoice's inputs and outputs: sensevoice.py FOLDER

sherpa-onnx then runs its SenseVoice code on a model that really understands English.
"""

import sys
from pathlib import Path

import numpy as np
from _graph import BOOL, FLOAT, INT32, INT64, Graph, mel
from _whisper import CONFIG, MEL_FILTERS, SPECIAL_TOKENS, TOKENS, WEIGHTS

WIDTH, HEADS = CONFIG["d_model"], CONFIG["encoder_attention_heads"]
BINS, STACKED, SHIFT = 80, 7, 6
FEWEST_FRAMES, MOST_WORDS = 1024, 60
END = CONFIG["eos_token_id"]
PROMPT = [
    SPECIAL_TOKENS[f"<|{n}|>"] for n in ["startoftranscript", "en", "transcribe", "notimestamps"]
]
TAGS = ["<|en|>", "<|NEUTRAL|>", "<|Speech|>", "<|withitn|>"]  # SenseVoice opens with these
WORDS = {
    number: token.decode().replace(" ", "▁")
    for number, token in enumerate(TOKENS[:END])
    if token.isascii() and token.decode().isprintable() and len(token.split()) == 1
    if b" " not in token[1:]
}
SYMBOLS = ["<blank>", *TAGS, *WORDS.values()]


def rebinning():
    """From the power in Kaldi's bins, pre-emphasized and 16-bit, to that in Whisper's."""

    def triangles(points):
        edges = np.linspace(mel(20), mel(8000), BINS + 2)
        distance = mel(np.linspace(0, 8000, points)) - edges[1:-1, None]
        return np.maximum(1 - abs(distance) / (edges[1] - edges[0]), 0)

    emphasis = abs(1 - 0.97 * np.exp(1j * np.linspace(0, np.pi, 257))) ** 2
    gain = triangles(257) @ emphasis * 32768**2
    return triangles(201) / gain[:, None] @ MEL_FILTERS.T


def spectrogram(g, features):
    frames = g.Reshape(g.Slice(features, [0], [SHIFT * BINS], [2]), [1, -1, BINS])
    power = g.Transpose(g.MatMul(g.Exp(frames), rebinning()), perm=[0, 2, 1])
    padding = g.Max(g.Sub([FEWEST_FRAMES], g.Shape(power, start=2)), [400])
    padded = g.Pad(power, g.Concat([0] * 5, padding, axis=0))
    level = g.Div(g.Log(g.Max(padded, 1e-10)), np.log(10))
    return g.Div(g.Add(g.Max(level, g.Sub(g.ReduceMax(level), 8.0)), 4.0), 4.0)


def linear(g, x, name):
    product = g.MatMul(x, WEIGHTS[f"{name}.weight"].T)
    return g.Add(product, WEIGHTS[f"{name}.bias"]) if f"{name}.bias" in WEIGHTS else product


def norm(g, x, name):
    return g.LayerNormalization(x, WEIGHTS[f"{name}.weight"], WEIGHTS[f"{name}.bias"])


def heads(g, x, name, order):
    return g.Transpose(g.Reshape(linear(g, x, name), [-1, HEADS, WIDTH // HEADS]), perm=order)


def memory(g, x, name):
    return heads(g, x, f"{name}.k_proj", [1, 2, 0]), heads(g, x, f"{name}.v_proj", [1, 0, 2])


def attend(g, x, name, given=None, causal=False):
    normed = norm(g, x, f"{name}_layer_norm")
    keys, values = given or memory(g, normed, name)
    queries = g.Mul(heads(g, normed, f"{name}.q_proj", [1, 0, 2]), (WIDTH // HEADS) ** -0.5)
    scores = g.MatMul(queries, keys)
    if causal:
        scores = g.Add(scores, g.Trilu(g.Expand(-1e9, g.Shape(scores)), 1))
    mixed = g.Transpose(g.MatMul(g.Softmax(scores), values), perm=[1, 0, 2])
    return g.Add(x, linear(g, g.Reshape(mixed, [-1, WIDTH]), f"{name}.out_proj"))


def feed_forward(g, x, layer):
    inner = g.Gelu(linear(g, norm(g, x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
    return g.Add(x, linear(g, inner, f"{layer}.fc2"))


def positioned(g, x, side):
    return g.Add(x, g.Slice(WEIGHTS[f"{side}.embed_positions.weight"], [0], g.Shape(x, end=1)))


def encode(g, x):
    for stride in (1, 2):
        weights = (WEIGHTS[f"encoder.conv{stride}.{part}"] for part in ("weight", "bias"))
        x = g.Gelu(g.Conv(x, *weights, pads=[1, 1], strides=[stride]))
    x = positioned(g, g.Transpose(g.Squeeze(x, [0])), "encoder")
    for number in range(CONFIG["encoder_layers"]):
        layer = f"encoder.layers.{number}"
        x = feed_forward(g, attend(g, x, f"{layer}.self_attn"), layer)
    return norm(g, x, "encoder.layer_norm")


def decode(outer, heard):
    """The numbers of the symbols, tags first, each the likeliest after those before it."""
    layers = [f"decoder.layers.{number}" for number in range(CONFIG["decoder_layers"])]
    memories = [memory(outer, heard, f"{layer}.encoder_attn") for layer in layers]
    embeddings = WEIGHTS["decoder.embed_tokens.weight"]
    g = Graph()
    _step, _going, symbols = g.input(INT64, []), g.input(BOOL, []), g.input(INT64, ["n"])
    table = g.Identity(embeddings[[END, *PROMPT, *WORDS]])  # the prompt takes the tags' places
    x = positioned(g, g.Gather(table, symbols), "decoder")
    for layer, given in zip(layers, memories, strict=True):
        x = attend(g, x, f"{layer}.self_attn", causal=True)
        x = feed_forward(g, attend(g, x, f"{layer}.encoder_attn", given), layer)
    last = norm(g, g.Gather(x, [-1]), "decoder.layer_norm")
    no_tags = np.array([-1e9 if symbol in TAGS else 0 for symbol in SYMBOLS])
    best = g.ArgMax(g.Gemm(last, table, no_tags, transB=1), axis=1, keepdims=0)
    # One sentence only: with less than its 30 seconds to hear, Whisper tends to say it again.
    goes_on = np.array([not symbol.endswith((".", "?", "!", "<blank>")) for symbol in SYMBOLS])
    going, longer = g.Squeeze(g.Gather(goes_on, best)), g.Concat(symbols, best, axis=0)
    body = g.finish((going, BOOL, []), (longer, INT64, ["m"]))
    return outer.Loop(MOST_WORDS, True, np.arange(len(TAGS)) + 1, body=body)


def write(folder):
    g = Graph()
    features = g.input(FLOAT, [1, "frames", STACKED * BINS])
    for _unused in ("length", "language", "text_norm"):
        g.input(INT32, [1])
    symbols = decode(g, encode(g, spectrogram(g, features)))
    length = g.Add(g.Shape(features, start=1, end=2), len(TAGS))
    padded = g.Slice(g.Pad(symbols, g.Concat([0], length, axis=0)), [0], length)
    logits = g.Cast(g.Equal(g.Reshape(padded, [1, -1, 1]), np.arange(len(SYMBOLS))), to=FLOAT)
    g.save(
        folder / "model.int8.onnx",
        (logits, FLOAT, [1, "symbols", len(SYMBOLS)]),
        model_type="sense_voice_ctc",
        vocab_size=len(SYMBOLS),
        lfr_window_size=STACKED,
        lfr_window_shift=SHIFT,
        normalize_samples=0,
        neg_mean=",".join("0" * STACKED * BINS),
        inv_stddev=",".join("1" * STACKED * BINS),
        with_itn=1,
        without_itn=0,
        **{f"lang_{name}": at for at, name in enumerate(["auto", "zh", "en", "ja", "ko", "yue"])},
    )
    lines = (f"{symbol} {number}\n" for number, symbol in enumerate(SYMBOLS))
    (folder / "tokens.txt").write_text("".join(lines), "utf-8")


write(Path(sys.argv[1]))
