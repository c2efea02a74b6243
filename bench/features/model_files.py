"""Writes one seeded, lumpy ring of any size in each model format, and noisy images."""

import json
import struct
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gltf_file import GltfFile


def rows_of(pattern: str, table: NDArray[Any]) -> str:
    return (pattern * len(table)) % tuple(table.ravel().tolist())


class Ring:
    """A closed surface of about `triangles` triangles, whose uneven cells are in rows."""

    def __init__(self, triangles: int):
        rows = round((triangles / 6) ** 0.5)
        columns = triangles // (2 * rows)
        row, column = np.divmod(np.arange(rows * columns), columns)
        jitter = np.random.default_rng(8).uniform(-0.3, 0.3, (2, len(row)))
        u, v = 2 * np.pi * (column + jitter[0]) / columns, 2 * np.pi * (row + jitter[1]) / rows
        centres = np.stack([np.cos(u), 0.3 * np.sin(3 * u), -np.sin(u)], axis=1)
        self.normals = np.stack([np.cos(u) * np.cos(v), np.sin(v), -np.sin(u) * np.cos(v)], axis=1).astype("<f4")
        tube = 0.4 + 0.05 * np.sin(7 * u) * np.cos(5 * v)
        self.positions = (centres + tube[:, None] * self.normals).astype("<f4")
        self.uvs = np.stack([column / columns, row / rows], axis=1).astype("<f4")
        self.quads = np.stack([(row + down) % rows * columns + (column + right) % columns
                               for right, down in ((0, 0), (1, 0), (1, 1), (0, 1))], axis=1).astype("<u4")
        self.triangles = self.quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)

    def position_rows(self, before: str = "") -> str:
        return rows_of(before + "%.6f %.6f %.6f\n", self.positions)


def ply_header(encoding: str, vertices: int, faces: int) -> str:
    return (f"ply\nformat {encoding} 1.0\nelement vertex {vertices}\nproperty float x\nproperty float y\n"
            f"property float z\nelement face {faces}\nproperty list uchar int vertex_indices\nend_header\n")


def binary_ply(path: Path, positions: NDArray[Any], triangles: NDArray[Any]) -> None:
    faces = np.empty(len(triangles), dtype=[("count", "u1"), ("corners", "<u4", 3)])
    faces["count"], faces["corners"] = 3, triangles
    header = ply_header("binary_little_endian", len(positions), len(faces))
    path.write_bytes(header.encode() + positions.tobytes() + faces.tobytes())


def text_ply(path: Path, ring: Ring) -> None:
    path.write_text(ply_header("ascii", len(ring.positions), len(ring.triangles)) + ring.position_rows() +
                    rows_of("3 %d %d %d\n", ring.triangles))


def bare_obj(path: Path, ring: Ring) -> None:
    path.write_text(ring.position_rows("v ") + rows_of("f %d %d %d\n", ring.triangles + 1))


def quad_obj(path: Path, ring: Ring) -> None:
    path.write_text(ring.position_rows("v ") + rows_of("vt %.6f %.6f\n", ring.uvs) +
                    rows_of("vn %.4f %.4f %.4f\n", ring.normals) +
                    rows_of("f" + " %d/%d/%d" * 4 + "\n", np.repeat(ring.quads + 1, 3, axis=1)))


def binary_stl(path: Path, ring: Ring) -> None:
    facets = np.zeros(len(ring.triangles), dtype=[("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = ring.positions[ring.triangles]
    path.write_bytes(struct.pack("<80xI", len(facets)) + facets.tobytes())


def text_stl(path: Path, ring: Ring) -> None:
    corners = np.array(ring.position_rows("vertex ").splitlines(keepends=True), dtype=object)[ring.triangles]
    facets = rows_of("facet normal 0 0 0\nouter loop\n%s%s%sendloop\nendfacet\n", corners)
    path.write_text(f"solid ring\n{facets}endsolid ring\n")


def gltf(path: Path, ring: Ring) -> None:
    file = GltfFile()
    file.write(path, {"attributes": file.attributes(POSITION=ring.positions, NORMAL=ring.normals),
                      "indices": file.accessor(ring.triangles.ravel())})


def skinned_gltf(path: Path, ring: Ring, **keys: object) -> None:
    """Its right side follows a joint, which its clips "Walk" and "Run" raise in a second."""
    file = GltfFile()
    share = np.clip(ring.positions[:, 0] + 0.5, 0, 1)
    weights = np.stack([1 - share, share, 0 * share, 0 * share], axis=1).astype("<f4")
    joints = np.tile(np.array([0, 1, 0, 0], "u1"), (len(share), 1))
    clips = [{"name": name, "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
              "samplers": [{"input": file.accessor(np.array([0, 1], "<f4")),
                            "output": file.accessor(np.array([[0, 0, 0], [0, rise, 0]], "<f4"))}]}
             for name, rise in (("Walk", 0.5), ("Run", 1))]
    attributes = file.attributes(POSITION=ring.positions, NORMAL=ring.normals, JOINTS_0=joints, WEIGHTS_0=weights)
    file.write(path, {"attributes": attributes, "indices": file.accessor(ring.triangles.ravel())},
               **{"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}],
                  "skins": [{"joints": [1, 2]}], "animations": clips, **keys})


def draco_gltf(path: Path, ring: Ring) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, packed = Path(folder) / "ring.ply", Path(folder) / "ring.drc"
        binary_ply(plain, ring.positions, ring.triangles)
        subprocess.run(["draco_encoder", "-qp", "16", "-i", plain, "-o", packed], check=True, stdout=subprocess.DEVNULL)
        file = GltfFile()
        draco = {"KHR_draco_mesh_compression": {"bufferView": file.view(packed.read_bytes()),
                                                "attributes": {"POSITION": 0}}}
    file.write(path, {"attributes": {"POSITION": file.accessor(ring.positions, stored=False)},
                      "indices": file.accessor(ring.triangles.ravel(), stored=False), "extensions": draco},
               extensionsUsed=list(draco), extensionsRequired=list(draco))


def off(path: Path, ring: Ring) -> None:
    path.write_text(f"OFF\n{len(ring.positions)} {len(ring.triangles)} 0\n" + ring.position_rows() +
                    rows_of("3 %d %d %d\n", ring.triangles))


def collada(path: Path, ring: Ring) -> None:
    axes = "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
    path.write_text(
        '<COLLADA version="1.4.1"><library_geometries><geometry id="ring"><mesh><source id="places">'
        f'<float_array id="xyz" count="{ring.positions.size}">{ring.position_rows()}</float_array><technique_common>'
        f'<accessor source="#xyz" count="{len(ring.positions)}" stride="3">{axes}</accessor></technique_common>'
        '</source><vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>'
        f'<triangles count="{len(ring.triangles)}"><input semantic="VERTEX" source="#corners" offset="0"/>'
        f'<p>{rows_of("%d %d %d ", ring.triangles)}</p></triangles></mesh></geometry></library_geometries>'
        '<library_visual_scenes><visual_scene id="all"><node><instance_geometry url="#ring"/></node></visual_scene>'
        '</library_visual_scenes><scene><instance_visual_scene url="#all"/></scene></COLLADA>')


def three_mf(path: Path, ring: Ring) -> None:
    with zipfile.ZipFile(path, "w") as archive:  # Stored, so that the file's size is that of its text.
        archive.writestr("_rels/.rels", '<Relationships><Relationship Id="ring" Target="/3D/3dmodel.model" Type='
                         '"http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>')
        archive.writestr("3D/3dmodel.model", '<model><resources><object id="1" type="model"><mesh><vertices>' +
                         rows_of('<vertex x="%.6f" y="%.6f" z="%.6f"/>', ring.positions) + "</vertices><triangles>" +
                         rows_of('<triangle v1="%d" v2="%d" v3="%d"/>', ring.triangles) +
                         '</triangles></mesh></object></resources><build><item objectid="1"/></build></model>')


def written_out(path: Path, ring: Ring) -> None:
    mesh = {"positions": ring.positions.astype(float).round(6).tolist(), "indices": ring.triangles.ravel().tolist()}
    path.write_text(json.dumps({"ambient": 1, "meshes": {"ring": mesh}, "nodes": [{"mesh": "ring"}]}))


MODEL_WRITERS: dict[str, Callable[[Path, Ring], None]] = {
    "binary.ply": lambda path, ring: binary_ply(path, ring.positions, ring.triangles),
    "shuffled.ply": lambda path, ring: binary_ply(path, ring.positions,
                                                  np.random.default_rng(8).permutation(ring.triangles)),
    "points.ply": lambda path, ring: binary_ply(path, ring.positions, ring.triangles[:0]),
    "text.ply": text_ply, "bare.obj": bare_obj, "quads.obj": quad_obj, "binary.stl": binary_stl, "text.stl": text_stl,
    "binary.glb": gltf, "base64.gltf": gltf, "skinned.glb": skinned_gltf, "draco.glb": draco_gltf,
    "assimp.off": off, "assimp.dae": collada, "assimp.3mf": three_mf, "written-out.json": written_out,
}
IMAGES = ["image.png", "image.jpg", "image.tga", "image.bmp"]


def write_inputs(folder: Path, triangles: int, image_side: int) -> None:
    ring = Ring(triangles)
    for name, write in MODEL_WRITERS.items():
        write(folder / name, ring)
    blotches = np.random.default_rng(8).integers(0, 256, (image_side // 8, image_side // 8, 3), dtype=np.uint8)
    image = Image.fromarray(blotches).resize((image_side, image_side))
    for name in IMAGES:
        image.save(folder / name)
