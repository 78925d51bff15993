"""Writes GLB files. `json` is open to be changed, or damaged, before saving."""

import io
import json
import struct

import numpy as np
from PIL import Image

COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "buffers": [{}], "extensions": {}}
        self.binary = bytearray()

    @classmethod
    def parse(cls, content):
        file = cls()
        end = 20 + struct.unpack_from("<I", content, 12)[0]
        file.json, file.binary = json.loads(content[20:end]), bytearray(content[end + 8 :])
        return file

    def add(self, kind, entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, content, **more):
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(content), **more}
        self.binary += content + bytes(-len(content) % 4)
        self.json["buffers"][0]["byteLength"] = len(self.binary)
        return self.add("bufferViews", view)

    def accessor(self, values, kind="f4", sparse=False, **more):
        values = np.asarray(values, kind).reshape(len(values), -1)
        entry = {"componentType": COMPONENTS[kind], "type": TYPES[values.shape[1]]}
        rows = np.flatnonzero(values.any(1))
        if not sparse:
            entry["bufferView"] = self.view(values.tobytes())
        elif len(rows):
            indices = {"bufferView": self.view(rows.astype("u4").tobytes()), "componentType": 5125}
            changed = {"bufferView": self.view(values[rows].tobytes())}
            entry["sparse"] = {"count": len(rows), "indices": indices, "values": changed}
        return self.add("accessors", entry | {"count": len(values)} | more)

    def texture(self, image, form="PNG", **sampler):
        """From an array of texels, one of Pillow's images, or a file's bytes."""
        if isinstance(image, np.ndarray):
            image = Image.fromarray(image.astype("u1"))
        if not isinstance(image, bytes):
            image.save(saved := io.BytesIO(), form, compress_level=1)
            image = saved.getvalue()
        source = self.add("images", {"bufferView": self.view(image)})
        return self.add("textures", {"source": source, "sampler": self.add("samplers", sampler)})

    def __bytes__(self):
        text = json.dumps(self.json).encode()
        return container(text + b" " * (-len(text) % 4), bytes(self.binary))

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(self))
        return path


def container(text, binary):
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks
