"""Writes a glTF file of one primitive from NumPy arrays."""

import base64
import json
import struct
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

COMPONENT_TYPES = {"uint8": 5121, "uint32": 5125, "float32": 5126}


class GltfFile:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, object]] = []

    def view(self, content: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content)})
        self.data += content + bytes(-len(content) % 4)
        return len(self.views) - 1

    def accessor(self, array: NDArray[Any], stored: bool = True) -> int:
        """One that is not stored only describes the array."""
        rows = array.reshape(len(array), -1)
        self.accessors.append({
            "componentType": COMPONENT_TYPES[array.dtype.name], "count": len(rows),
            "type": "SCALAR" if array.ndim == 1 else f"VEC{rows.shape[1]}",
            "min": rows.min(0).tolist(), "max": rows.max(0).tolist(),
            **({"bufferView": self.view(array.tobytes())} if stored else {})})
        return len(self.accessors) - 1

    def attributes(self, **arrays: NDArray[Any]) -> dict[str, int]:
        return {name: self.accessor(array) for name, array in arrays.items()}

    def write(self, path: Path, primitive: dict[str, object], **keys: object) -> None:
        """The name's ending picks GLB, or JSON with a data URI. `keys` add to the root's, or replace them."""
        binary = path.suffix == ".glb"
        buffer: dict[str, object] = {"byteLength": len(self.data)}
        if not binary:
            buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        text = json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                           "meshes": [{"primitives": [primitive]}], "buffers": [buffer], "bufferViews": self.views,
                           "accessors": self.accessors, **keys}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks if binary else text)
