"""Small files that ask for too much. See docs/limits.md."""

import base64
import json
import resource
import struct
import zlib

from shell import ShellTest, box


def png_chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def png_header(width, height):
    return b"\x89PNG\r\n\x1a\n" + png_chunk(struct.pack(">4sIIBBBBB", b"IHDR", width, height, 8, 6, 0, 0, 0))


def png_with_data(width, height, data):
    return png_header(width, height) + png_chunk(b"IDAT" + data) + png_chunk(b"IEND")


def gltf(vertices=3, primitive=None, **more):
    """One mesh of zeros."""
    data = base64.b64encode(bytes(12 * vertices)).decode()
    return {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, **(primitive or {})}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices}],
            "bufferViews": [{"buffer": 0, "byteLength": 12 * vertices}],
            "buffers": [{"uri": "data:;base64," + data}], **more}


def doubling(levels):
    return [{"children": [i + 1, i + 1]} for i in range(levels)] + [{"mesh": 0}]


class LimitsTest(ShellTest):
    def save(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def refused(self, name, content, *words, options=""):
        self.save(name, content)
        message = self.shell(f"rastrum render {name} -o out.png {options}", 1).stderr.decode()
        self.assertEqual(message.count("\n"), 1, message)
        for word in words:
            self.assertIn(word, message)
        self.assertFalse((self.folder / "out.png").exists())
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 2_000_000)  # In KiB.

    def test_a_picture_is_limited(self):
        self.refused("s.json", {"size": [16385, 1]}, "s.json: size", "16384")

    def test_a_texture_is_limited_in_every_format(self):
        self.save("t.png", png_header(100_000, 100_000))
        self.save("m.mtl", "newmtl a\nmap_Kd t.png\n")
        ply = ("ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 1\n"
               + "".join(f"property float {name}\n" for name in "xyzuv") + "end_header\n0 0 0 0 0\n")
        for name, content in {
            "m.obj": "mtllib m.mtl\nusemtl a\nvt 0 0\nf 1/1 2/1 3/1\n" + box(),
            "m.ply": ply,
            "m.gltf": gltf(primitive={"material": 0}, materials=[{"normalTexture": {"index": 0}}],
                           textures=[{"source": 0}], images=[{"uri": "t.png"}]),
            "s.json": {"textures": {"t": {"file": "t.png"}}, "materials": {"a": {"texture": "t"}}},
        }.items():
            self.refused(name, content, "t.png: ", "100000x100000", "16384")

    def test_textures_are_limited_together(self):
        self.save("t.png", png_header(16384, 16384))
        many = range(9)
        self.refused("s.json", {"textures": {f"t{i}": {"file": "t.png"} for i in many},
                                "materials": {f"m{i}": {"texture": f"t{i}"} for i in many}}, "s.json: ", str(2**31))
        self.refused("m.gltf", gltf(
            meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "material": i} for i in many]}],
            materials=[{"normalTexture": {"index": i}} for i in many], images=[{"uri": "t.png"}],
            textures=[{"source": 0, "sampler": i} for i in many], samplers=[{} for _ in many]), "m.gltf: ", str(2**31))

    def test_an_image_is_no_larger_than_its_file_allows(self):
        scene = {"textures": {"t": {"file": "t"}}, "materials": {"a": {"texture": "t"}}}
        side = 16384
        for image in (png_with_data(side, side, zlib.compress(b"")),
                      struct.pack("<BBB9xHHBB", 0, 0, 2, side, side, 32, 0),
                      b"BM" + struct.pack("<IIIIiiHH24x", 0, 0, 54, 40, side, -side, 1, 24),
                      b"\xff\xd8\xff\xc0" + struct.pack(">HBHHBBBB", 11, 8, side, side, 1, 1, 0x11, 0) + b"\xff\xd9"):
            self.save("t", image)
            self.refused("s.json", scene, "t: ", "cut short")
        self.save("t", png_with_data(1, 1, zlib.compress(bytes(1 << 20))))
        self.refused("s.json", scene, "t: not a PNG")

    def test_a_count_in_a_header_is_compared_with_the_file(self):
        self.refused("m.stl", bytes(80) + struct.pack("<I", 2**32 - 1) + bytes(50), "m.stl: ", "only 1")
        for form in ("ascii", "binary_little_endian"):
            self.refused("m.ply",
                         f"ply\nformat {form} 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n1\n",
                         "m.ply: ", "4000000000")
        self.refused("m.glb", b"glTF" + struct.pack("<III", 2, 2**32 - 1, 2**32 - 21) + b"JSON{}", "m.glb: cut short")
        self.save("p.txt", "4000000000\n1 2 3\n")
        self.refused("s.json", {"meshes": {"a": {"shape": "patches", "file": "p.txt"}}, "nodes": [{"mesh": "a"}]},
                     "p.txt:1: ", "4000000000")
        vectors = {"componentType": 5126, "type": "VEC3", "count": 40_000_000}
        self.refused("m.gltf", gltf(accessors=[{"bufferView": 0, **vectors}]), "m.gltf: accessors[0]", "has 36")
        self.refused("m.gltf", gltf(accessors=[vectors]), "m.gltf: accessors[0]", "limit")
        draco = b"DRACO\2\2\1\1\0\0\0" + b"\xff\xff\xff\xff\1" * 2
        self.refused("m.gltf", gltf(
            primitive={"extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {}}}},
            buffers=[{"uri": "data:;base64," + base64.b64encode(draco.ljust(36)).decode()}]), "m.gltf: ", "limit")

    def test_the_size_of_a_file_is_limited(self):
        with open(self.folder / "m.obj", "wb") as file:
            file.truncate(17 << 30)  # A hole, which takes no room.
        self.assertIn(b"m.obj: cannot be read: it is larger than the limit of 16 GiB",
                      self.shell("rastrum render m.obj", 1).stderr)

    def test_corners_and_properties_are_limited(self):
        self.refused("m.obj", "v 0 0 0\nf" + " 1" * 32769, "m.obj:2: ", "32768")
        self.refused("m.ply", "ply\nformat ascii 1.0\nelement face 1\n" + "property list int int a\n" * 1025,
                     "m.ply:", "1024")

    def test_nesting_is_limited_and_a_cycle_is_refused(self):
        self.refused("s.json", "[" * 100_000, "s.json: ", "512")
        self.refused("m.gltf", gltf(nodes=[{"children": [i + 1]} for i in range(600)] + [{}]), "m.gltf: ", "512")
        self.refused("m.gltf", gltf(nodes=[{"children": [1]}, {"children": [0]}], scenes=[{"nodes": [0]}]),
                     "m.gltf: nodes[0]", "own ancestor")
        self.refused("s.json", {"meshes": {"a": {"shape": "implicit", "formula": "(" * 100_000}}}, "s.json: ", "64")

    def test_instances_are_limited_in_a_model_and_in_a_scene(self):
        self.refused("m.gltf", gltf(3000, nodes=doubling(1), meshes=[{"primitives": [
            {"attributes": {"POSITION": 0}, "targets": [{}] * 170_000}]}]), "m.gltf: ", "500000000")
        self.refused("m.gltf", gltf(30_000, primitive={"mode": 0}, nodes=doubling(17)), "m.gltf: ", "2000000000")
        self.save("m.gltf", gltf(nodes=doubling(10)))
        self.refused("s.json", {"meshes": {"a": {"file": "m.gltf"}}, "nodes": [{"mesh": "a"}] * 2000},
                     "s.json: ", "4000000")
        self.save("m.gltf", gltf(30_000, primitive={"mode": 0}, nodes=doubling(7)))
        self.refused("s.json", {"meshes": {"a": {"file": "m.gltf"}}, "nodes": [{"mesh": "a"}] * 600},
                     "s.json: ", "2000000000")
        self.refused("s.json", {"meshes": {"a": {"file": "m.gltf"}},
                                "simulations": [{"type": "flock", "count": 600, "mesh": "a"}]},
                     "s.json: ", "2000000000")

    def test_a_scene_stops_loading_models_at_the_limit(self):
        self.save("m.gltf", gltf(30_000, primitive={"mode": 0}, nodes=doubling(14)))
        self.refused("s.json", {"meshes": {f"m{i}": {"file": "m.gltf"} for i in range(1000)},
                                "nodes": [{"mesh": f"m{i}"} for i in range(1000)]}, "s.json: its models", "2000000000")

    def test_shapes_and_patterns_are_limited_together(self):
        self.refused("s.json", {"meshes": {f"m{i}": {"shape": "sphere", "segments": 7000} for i in range(9)}},
                     "s.json: ", "400,000,000")
        self.refused("s.json", {"textures": {f"t{i}": {"pattern": {"type": "noise", "size": [16384, 8192]}}
                                             for i in range(9)}}, "s.json: ", "1,073,741,824")
