"""Writes a tiny keyword model with the pinned one's files, inputs and outputs: wake_word.py FOLDER

It knows no speech. Each of its tokens is a tone, whose pitch is in tones.json.
"""

import json
import sys
from pathlib import Path

import numpy as np
from _graph import FLOAT, INT64, Graph, mel

TOKENS = ["<blk>", "x", "iǎo", "y", "òu", "HH", "EY1", "P", "OW1", "AA1", "M", "IY0"]
BINS = 24 + 4 * np.arange(len(TOKENS))
FRAMES, CHUNK, STATES = 45, 32, 8
NAME = "{}-epoch-13-avg-2-chunk-16-left-64{}.onnx"
IS_SOUND = np.arange(len(TOKENS)) > 0.0
SCORES = ["n", len(TOKENS)]


def write_encoder(folder):
    g = Graph()
    frames = g.Gather(g.input(FLOAT, ["n", FRAMES, 80]), np.arange(0, CHUNK, 4), axis=1)
    scores = g.Mul(g.Clip(g.Mul(g.Gather(frames, BINS, axis=2), 4.0), -10.0, 10.0), IS_SOUND * 1.0)
    states = [(g.Identity(g.input(kind)), kind, None) for kind in [FLOAT] * (STATES - 1) + [INT64]]
    sizes = "encoder_dims query_head_dims value_head_dims cnn_module_kernels left_context_len"
    g.save(
        folder / NAME.format("encoder", ".int8"),
        (scores, FLOAT, None),
        *states,
        model_type="zipformer2",
        T=FRAMES,
        decode_chunk_len=CHUNK,
        num_heads=1,
        num_encoder_layers=1,
        **dict.fromkeys(sizes.split(), 4),
    )


def write_decoder(folder):
    """Keeps a tone that goes on from counting twice."""
    g = Graph()
    last = g.Equal(g.Gather(g.input(INT64, ["n", 2]), [1], axis=1), np.arange(len(TOKENS)))
    scores = (g.Mul(g.Cast(last, to=FLOAT), IS_SOUND * -30.0), FLOAT, SCORES)
    g.save(folder / NAME.format("decoder", ""), scores, vocab_size=len(TOKENS), context_size=2)


def write_joiner(folder):
    g = Graph()
    scores = (g.Add(g.input(FLOAT, SCORES), g.input(FLOAT, SCORES)), FLOAT, SCORES)
    g.save(folder / NAME.format("joiner", ".int8"), scores)


folder = Path(sys.argv[1])
for write in (write_encoder, write_decoder, write_joiner):
    write(folder)
centres = np.linspace(mel(20), mel(7600), 82)[1:-1]
pitches = 700 * np.expm1(centres[BINS] / 1127)
(folder / "tones.json").write_text(json.dumps(dict(zip(TOKENS, pitches, strict=True))))
(folder / "tokens.txt").write_text("".join(f"{t} {n}\n" for n, t in enumerate(TOKENS)), "utf-8")
