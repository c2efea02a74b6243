"""The features that are timed, each with the work that it cannot avoid."""

import math
import random
from dataclasses import dataclass, field
from typing import Iterator, Optional

from model_files import IMAGES, MODEL_WRITERS

Json = dict[str, object]
MODEL = "binary.ply"
PICTURE_BYTES = 4 * 1024 * 768


@dataclass(frozen=True)
class Size:
    name: str
    triangles: int
    image_side: int


SIZES = [Size("small", 5_000, 256), Size("large", 1_000_000, 2048)]


@dataclass(frozen=True)
class Feature:
    group: str
    name: str
    # The input is a file, or a scene that is written to one.
    subject: "str | Json" = MODEL
    options: str = ""
    command: str = "render"
    request: Optional[Json] = None  # For the command "teach", which asks the question in `options`.
    times_frame: bool = False  # Whether the library's frame is timed too.
    # The baseline is a plain render of `plain`, and the work below. With None, it is a plain render of as many
    # triangles as the subject has.
    plain: "str | Json | None" = MODEL
    frames: float = 1  # Times that the plain input must be drawn.
    files: list[str] = field(default_factory=list)  # Must be read.
    bytes: float = 0  # Must be written or read besides.
    steps: float = 0  # Moves of a particle or vertex, cells of a field, or texels of a pattern.


def staged(material: Optional[Json] = None, camera: Optional[Json] = None, **keys: object) -> Json:
    """The ring over a floor."""
    return {
        "samples": 4, "ambient": 0.2, "cameras": [{"eye": [2, 2, 3.5], "target": [0, 0, 0], **(camera or {})}],
        "lights": [{"type": "directional", "direction": [-1, -3, -1]}],
        "meshes": {"ring": {"file": "quads.obj"}, "floor": {"shape": "plane", "size": 6}},
        "materials": {"ring": material or {}},
        "nodes": [{"name": "ring", "mesh": "ring", "material": "ring"},
                  {"name": "floor", "mesh": "floor", "translate": [0, -0.8, 0]}], **keys}


def alone(mesh: Json, material: Optional[Json] = None, **keys: object) -> Json:
    return {"samples": 4, "lights": [{"type": "directional", "direction": [-1, -3, -2]}], "meshes": {"it": mesh},
            "materials": {"it": material or {}}, "nodes": [{"name": "it", "mesh": "it", "material": "it"}], **keys}


def formats(size: Size) -> Iterator[Feature]:
    for name in MODEL_WRITERS:
        if name != MODEL:
            yield Feature("format", name, name, files=[name])
    square: Json = {"shape": "plane"}
    for name in IMAGES:
        yield Feature("format", name, alone(square, {"texture": "it"}, textures={"it": {"file": name}}),
                      plain=alone(square), bytes=4 * size.image_side ** 2, files=[name])


def options() -> Iterator[Feature]:
    for option, frames in {
            "--samples 1": 1, "--samples 8": 2, "--background transparent": 1, "--shading unlit": 1,
            "--shading flat": 1, "--shading gouraud": 1, "--wireframe": 2,
            "--edges": 3, "--shadow": 3, "--triangle-loop bounding-box": 1, "--triangle-loop scanline": 1,
            "--wireframe --line-algorithm dda": 2, "--no-guard-band": 1}.items():
        yield Feature("option", option, options=option, frames=frames, times_frame=True)
    for option in ("--orthographic", "--view top"):
        yield Feature("option", option, options=option)
    yield Feature("option", "--size 4096x3072", options="--size 4096x3072", frames=16, bytes=15 * PICTURE_BYTES)


def outputs() -> Iterator[Feature]:
    yield Feature("output", "JPEG", options="--format jpeg")
    for option, channels in {"depth": 1, "normals": 3, "object-ids": 1, "face-ids": 1}.items():
        for ending in ("npy", "png"):
            yield Feature("data map", f"--{option} .{ending}", options=f"--{option} out/map.{ending}", frames=2,
                          bytes=channels * PICTURE_BYTES)
    yield Feature("data map", "--camera-json", options="--camera-json out/camera.json")
    masks: dict[str, Json] = {"stencil": {"stencil": {"on_pass": "increment"}}, "outlines": {"polygon_mode": "lines"}}
    for name, material in masks.items():
        yield Feature("data map", f"depth with {name}", staged(material), "--depth out/map.npy",
                      plain=staged(material), frames=2, bytes=PICTURE_BYTES)
    for name, output in {"PNG": "out/", "JPEG": "out/ --format jpeg", "GIF": "out/turn.gif", "APNG": "out/turn.apng",
                         "raw": "-"}.items():
        yield Feature("sequence", f"12 frames as {name}", options=f"--turntable 12 --frames 12 -o {output}", frames=12,
                      bytes=12 * PICTURE_BYTES)


def techniques() -> Iterator[Feature]:
    image = {"it": {"file": "image.jpg"}}
    lamp = [{"type": "point", "position": [0, 0.2, 0]}]
    sky = {"it": {"cube": {"clouds": 0.4}}}
    shiny: Json = {"texture_units": [{"texture": "it", "source": "environment"}]}
    swing = [{"node": "ring", "spin": {"period": 2}}]
    scenes: dict[str, tuple[float, Json]] = {
        "shadow map": (2, staged(shadows=[{"light": 0}])),
        "shadow map, six faces": (3, staged(shadows=[{"light": 0}], lights=lamp)),
        "shadow volume": (3, staged(shadows=[{"light": 0, "method": "volume"}])),
        "shadow volume, depth fail": (5, staged(shadows=[{"light": 0, "method": "volume", "count": "depth_fail"}])),
        "projected shadow": (2, staged(shadows=[{"light": 0, "method": "planar", "onto": "floor"}])),
        "mirror": (2, staged(mirrors=[{"node": "floor"}])),
        "sky and reflection": (2, staged(shiny, sky="it", textures=sky)),
        "drawn cube map": (3, staged(shiny, textures={"it": {"around": [0, 0, 0]}})),
        "depth of field": (8, staged(accumulation={"frames": 8, "aperture": 0.05})),
        "motion blur": (8, staged(accumulation={"frames": 8, "shutter": 0.1}, animations=swing)),
        "pixels": (1, staged(pixels=[{"copy": [0, 0, 400, 300], "at": [500, 0]}])),
        "fog": (1, staged(fog={"mode": "exp2", "density": 0.2})),
        "clip plane": (1, staged(clip_planes=[[1, 1, 0, 0.3]])),
        "sorted blending": (2, staged({"blend": "alpha", "opacity": 0.5, "cull": "none"})),
        "stencil": (1, staged({"stencil": {"on_pass": "increment"}})),
        "polygon mode": (2, staged({"polygon_mode": "lines"})),
        "smooth lines": (3, staged({"polygon_mode": "lines", "smooth": True})),
        "Cook-Torrance": (1, staged({"physical": {"roughness": 0.4}})),
        "painter's order": (2, staged(camera={"hidden_surfaces": "painter"})),
    }
    for name, (frames, scene) in scenes.items():
        yield Feature("technique", name, scene, plain=staged(), frames=frames, times_frame=True)
    reliefs: dict[str, Json] = {"bump map": {"heights": "it"}, "parallax map": {"heights": "it", "parallax": True},
                                "displacement map": {"heights": "it", "displacement": 0.05}}
    for name, relief in reliefs.items():
        yield Feature("technique", name, staged({"relief": relief}, textures=image),
                      plain=staged({"texture": "it"}, textures=image), frames=2, times_frame=True)


def crowds(size: Size) -> Iterator[Feature]:
    """What takes its size from something else than the ring."""
    scatter = random.Random(8)
    nodes = [{"mesh": "it", "translate": [scatter.uniform(-50, 50), 0, scatter.uniform(-50, 50)]}
             for _ in range(size.triangles // 50)]
    yard = alone({"shape": "box"}, nodes=nodes, cameras=[{"eye": [0, 3, 0], "target": [5, 0, 5]}])
    yield Feature("technique", "octree", {**yard, "octree": True}, plain=yard, times_frame=True)
    ring = alone({"shape": "torus", "segments": round((size.triangles / 50) ** 0.5)})
    view: Json = {"eye": [2, 2, 3], "target": [0, 0, 0]}
    yield Feature("technique", "BSP tree", dict(ring, cameras=[dict(view, hidden_surfaces="bsp")]),
                  plain={**ring, "cameras": [view]}, frames=4, times_frame=True)
    side = round(size.triangles ** (1 / 3))
    volume = {"node": "it", "pattern": {"type": "marble", "size": [side] * 3}, "steps": 128}
    yield Feature("technique", "volume", alone({"shape": "box"}, volumes=[volume]), plain=alone({"shape": "box"}),
                  frames=64, steps=side ** 3, times_frame=True)


def generators(size: Size) -> Iterator[Feature]:
    count, scatter = size.triangles, random.Random(8)
    side, levels, cells = round(count ** 0.5), round(math.log(count / 12, 4)), round((4 * count) ** (1 / 3))

    def points(number: int) -> list[list[float]]:
        return [[round(scatter.uniform(-1, 1), 5) for _ in range(3)] for _ in range(number)]

    def star(corners: int) -> list[list[float]]:
        return [[(1 + i % 2 / 9) * f(2 * math.pi * i / corners) for f in (math.cos, math.sin)] for i in range(corners)]

    path = {"type": "catmull_rom", "points": points(side // 4)}
    cube = {"positions": [[i & 1, i >> 1 & 1, i >> 2] for i in range(8)],
            "faces": [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]}
    ball, row = {"shape": "sphere", "segments": side // 2}, round(side / 50) + 2
    drills = [{"mesh": {"shape": "cylinder", "radius": 0.3, "segments": 24}, "translate": [x, 0, z]}
              for x in range(row) for z in range(row)]
    plate = {"mesh": {"shape": "box", "size": [row + 1, 1, row + 1]}, "translate": [(row - 1) / 2, 0, (row - 1) / 2]}
    shapes: dict[str, Json] = {
        **{name: {"shape": name, "segments": side} for name in ("sphere", "torus")},
        **{name: {"shape": name, "segments": [side, side // 2]} for name in ("cylinder", "cone", "plane")},
        "box": {"shape": "box", "segments": side // 3},
        "curve": {"shape": "curve", "curve": path, "tolerance": 1e-5},
        "tube": {"shape": "tube", "path": path, "radius": 0.01},
        "extrusion": {"shape": "extrusion", "outline": star(10 * side)},
        "revolution": {"shape": "revolution", "segments": side,
                       "profile": [[2 + math.sin(9 * i / side), 4 * i / side] for i in range(side // 2)]},
        "patches": {"shape": "patches", "segments": side // 7, "patches": [
            {"type": "b_spline", "points": [[[x, scatter.random(), -z] for x in range(8)] for z in range(8)]}]},
        **{name: {"shape": "subdivision", "scheme": name, "levels": levels, **cube}
           for name in ("catmull_clark", "loop")},
        "implicit": {"shape": "implicit", "resolution": cells,
                     "formula": "sin(6*x)*cos(6*y) + sin(6*y)*cos(6*z) + sin(6*z)*cos(6*x)"},
        "blobs": {"shape": "blobs", "resolution": cells,
                  "balls": [{"center": center, "radius": 0.12} for center in points(cells)]},
        "two balls united": {"shape": "union", "of": [{"mesh": ball}, {"mesh": ball, "translate": [0.7, 0.2, 0.1]}]},
        "drilled plate": {"shape": "difference", "of": [plate, *drills]},
        "terrain from an image": {"shape": "terrain", "image": "image.jpg"},
        "fractal terrain": {"shape": "terrain", "levels": levels + 1},
        "Delaunay terrain": {"shape": "terrain", "points": "points.ply"},
        "L-system": {"shape": "l-system", "axiom": "F", "rules": {"F": "F[+/F][-&F]F"}, "angle": 25, "radius": 0.1,
                     "depth": levels - 1},
    }
    for name, shape in shapes.items():
        yield Feature("generator", name, alone(shape), plain=None, steps=cells ** 3 if "resolution" in shape else 0)
    square: Json = {"shape": "plane"}
    for name in ("checker", "noise", "wood", "marble", "mandelbrot"):
        textures = {"it": {"pattern": {"type": name, "size": [side, side]}}}
        yield Feature("generator", name, alone(square, {"texture": "it"}, textures=textures), plain=alone(square),
                      steps=side ** 2)


def simulations(size: Size) -> Iterator[Feature]:
    count, side = size.triangles // 10, round((size.triangles / 60) ** 0.5)
    view: Json = {"cameras": [{"eye": [3, 3, 30], "target": [0, 0, 0]}], "ambient": 1}
    ball = [{"shape": "sphere", "center": [0, -1, 0], "radius": 0.7}]
    cloth: Json = {"type": "cloth", "grid": [side, side], "colliders": ball}
    # A wave crosses the cloth 10 times a second, and a stable step takes it half way to the next point.
    moves: dict[str, tuple[float, Json]] = {
        "particles": (120 * count, {"type": "particles", "count": count, "colliders": ball}),
        "flock": (60 * count / 5 * 10, {"type": "flock", "count": count // 5, "size": (count / 5) ** (1 / 3)}),
        "cloth": (20 * side ** 3, cloth)}
    for name, (steps, simulation) in moves.items():
        yield Feature("simulation", f"1 s of {name}", {**view, "simulations": [simulation]}, "--time 1", plain=view,
                      steps=steps)
    yield Feature("simulation", "time 0 in place of 3", {**view, "time": 3, "simulations": [cloth]}, "--time 0",
                  plain=view, steps=side ** 2)
    yield Feature("simulation", "framing 5 s of cloth", {"ambient": 1, "simulations": [cloth]}, plain=view,
                  steps=100 * side ** 3)
    yield Feature("simulation", "a moment of a skin", "skinned.glb", "--time 0.5", plain="binary.glb",
                  steps=size.triangles / 2)
    spin = [{"node": "it", "spin": {"period": 4}}]
    yield Feature("simulation", "framing keyframes", alone({"file": MODEL}, animations=spin),
                  plain=alone({"file": MODEL}))


def tools() -> Iterator[Feature]:
    yield Feature("tool", "info", command="info")
    yield Feature("tool", "inspect", command="inspect", options="-o out/", frames=9, bytes=9 * PICTURE_BYTES)
    for option in ("--pixel 500,560", "--primitive 1234"):
        yield Feature("tool", f"explain {option.split()[0]}", command="explain", options=option, frames=2)
    yield Feature("tool", "check, agreeing", command="check", options="right.png", frames=2)
    yield Feature("tool", "check, with a diagnosis", command="check", options="wrong.png", frames=11)
    questions: list[tuple[str, float, Json]] = [
        ("picture", 1, {}), ("pick", 1, {"pixel": [500, 560]}), ("pixel", 2, {"pixel": [500, 560]}),
        ("primitive", 2, {"primitive": 1234}), ("stages", 2, {}), ("grid", 2, {"area": [500, 560, 16, 16]}),
        ("outside", 2, {"show": "scene"}), ("outside", 3, {"show": "fates"}), ("frame", 1, {})]
    for stage in ("vertices", "assembled", "clipped", "coverage", "depth"):
        questions.append(("stage", 3, {"stage": stage}))
    for question, frames, request in questions:
        name = f"{question} {request.get('stage', request.get('show', ''))}".strip()
        yield Feature("teach", name, command="teach", options=question, request=request, frames=frames,
                      bytes=PICTURE_BYTES)


def all_features(size: Size) -> list[Feature]:
    return [*formats(size), *options(), *outputs(), *techniques(), *crowds(size), *generators(size),
            *simulations(size), *tools()]
