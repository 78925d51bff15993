"""The container, and accessors in all their forms."""

import base64
import json

import numpy as np
import pytest
from support.gltf import Gltf, container

from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Glb
from pomelo_assistant.failure import Failure


def read(file, accessor, width):
    return Glb(bytes(file)).floats(Entry(accessor), width, None).tolist()


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2"])
def test_integers_are_fractions_only_when_normalised(kind):
    file, span = Gltf(), np.iinfo(kind)
    plain = file.accessor([(span.min, span.max)], kind)
    normalised = file.accessor([(span.min, span.max)], kind, normalized=True)
    assert read(file, plain, 2) == [[span.min, span.max]]
    assert read(file, normalised, 2) == [[max(span.min, -1), 1]]


def test_interleaved_arrays_with_no_padding_after_the_last_element():
    file = Gltf()
    file.view(b"other data")
    view = file.view(np.arange(9, dtype="f4").tobytes(), byteStride=20)
    second = {"bufferView": view, "byteOffset": 8, "componentType": 5126, "type": "VEC2"}
    assert read(file, file.add("accessors", second | {"count": 2}), 2) == [[2, 3], [7, 8]]
    with pytest.raises(Failure, match=r"damaged at accessors\[1\]"):
        read(file, file.add("accessors", second | {"count": 3}), 2)


def test_sparse_values_overwrite_zeros_or_a_view():
    file = Gltf()
    sparse = file.accessor([0, 5, 0, 7], sparse=True)
    assert read(file, file.accessor([0, 0], sparse=True), 1) == [[0], [0]]
    assert read(file, sparse, 1) == [[0], [5], [0], [7]]
    file.json["accessors"][sparse]["bufferView"] = file.view(np.ones(4, "f4").tobytes())
    assert read(file, sparse, 1) == [[1], [5], [1], [7]]
    file.json["accessors"][sparse]["count"] = 3
    with pytest.raises(Failure, match=r"sparse\.indices"):
        read(file, sparse, 1)


def test_a_data_uri_is_read_in_place():
    file = Gltf()
    accessor = file.accessor([1, 2])
    encoded = base64.b64encode(np.array([3, 4], "f4").tobytes()).decode()
    file.json["buffers"][0]["uri"] = f"data:application/octet-stream;base64,{encoded}"
    assert read(file, accessor, 1) == [[3], [4]]


@pytest.mark.parametrize("prefix", ["", "file://"])
def test_no_other_uri_is_followed(tmp_path, prefix):
    file = Gltf()
    accessor = file.accessor([1, 2])
    (tmp_path / "data.bin").write_bytes(file.binary)
    file.json["buffers"][0]["uri"] = f"{prefix}{tmp_path}/data.bin"
    with pytest.raises(Failure, match="needs another file"):
        read(file, accessor, 1)


def test_json_as_exporters_write_it():
    text = b'\xef\xbb\xbf{"name": "two\nlines \x82"}\0\0'
    assert Glb(container(text, b"") + b"more").root["name"].text() == "two\nlines \ufffd"


def test_a_file_cut_anywhere_is_called_so():
    file = Gltf()
    file.accessor([1, 2, 3])
    for length in range(4, len(bytes(file))):
        with pytest.raises(Failure, match="cut short"):
            Glb(bytes(file)[:length])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "isn't a VRM file"),
        (b"<!DOCTYPE html>", "isn't a VRM file"),
        (b"PK\3\4", "ZIP"),
        (container(b"{", b""), "damaged at JSON"),
        (container(b"[]", b""), "damaged at JSON"),
        (container(b"[" * 200_000, b""), "damaged at JSON"),
        (
            container(json.dumps({"extensionsRequired": ["KHR_texture_basisu"]}).encode(), b""),
            "compressed with KHR_texture_basisu",
        ),
    ],
    ids=range(7),
)
def test_what_else_it_might_be(content, reason):
    with pytest.raises(Failure, match=reason):
        Glb(content)


@pytest.mark.filterwarnings("error")
def test_a_signalling_nan_is_refused_like_any_other():
    file = Gltf()
    accessor = file.accessor([0x7F800001], "u4", componentType=5126)
    with pytest.raises(Failure, match="damaged"):
        Glb(bytes(file)).finite(Entry(accessor), 1, None)
