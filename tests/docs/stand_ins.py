"""Makes the files that the manual's examples name."""

import json
import shutil
import subprocess
from pathlib import Path

from model_files import MODEL_WRITERS, Ring, skinned_gltf
from pages import SOURCE, examples_of

MODELS = {
    "model.obj": "quads.obj", "cow.obj": "quads.obj", "library/kitchen/chair.obj": "bare.obj",
    "library/hoop.ply": "text.ply", "models/hoop.stl": "text.stl", "model.stl": "binary.stl", "part.stl": "binary.stl",
    "model.glb": "binary.glb", "helmet.glb": "binary.glb", "fox.glb": "skinned.glb"}
# What a fragment of a scene is put into. It has the lights, nodes and textures that fragments refer to.
FARM: dict[str, object] = {
    "size": [160, 120], "ambient": 0.3, "cameras": [{"eye": [3, 4, 9], "target": [0, 0, 0]}],
    "lights": [{"type": "directional", "direction": [-1, -3, -2]}, {"type": "point", "position": [0, 3, 0]}],
    "textures": {"label": {"file": "spot/spot_texture.png"}},
    "meshes": {"box": {"shape": "box"}, "plane": {"shape": "plane"}, "fox": {"file": "fox.glb"}},
    "nodes": [*({"name": name, "mesh": "box", "translate": [2 * x - 3, 0.5, -2]}
                for x, name in enumerate(["arm", "bulb", "car", "scan"])),
              *({"name": name, "mesh": "plane", "translate": [2 * x - 2, 0, 0]}
                for x, name in enumerate(["floor", "glass", "pond"])),
              {"name": "fox", "mesh": "fox", "translate": [0, 2, 0]}]}


def write_stand_ins(folder: Path, build: Path) -> None:
    shutil.copytree(SOURCE / "scenes" / "gallery", folder)
    (folder / "scenes").symlink_to(SOURCE / "scenes")
    (folder / "build").symlink_to(build)
    ring = Ring(300)
    for name, kind in MODELS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        MODEL_WRITERS[kind](folder / name, ring)
    skinned_gltf(folder / "room.gltf", ring, scenes=[{"nodes": [0, 1, 3]}],
                 nodes=[{"mesh": 0, "skin": 0}, {"children": [2]}, {}, {"camera": 0, "translation": [0, 0, 5]}],
                 cameras=[{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])
    for number in range(3):
        shutil.copy(folder / "terrain" / "volcano.png", folder / f"{number}.png")

    # The page on inspecting gives this scene first, and shows what a renderer without sub-pixel precision makes of it.
    triangle = next(json.loads(example.text) for example in examples_of(SOURCE / "docs" / "inspecting.md")
                    if example.language == "json")
    scenes = {"triangle": triangle, "scene": {**triangle, "cameras": 2 * triangle["cameras"]}, "farm": FARM,
              "homework": FARM}
    for name, scene in scenes.items():
        (folder / f"{name}.json").write_text(json.dumps(scene), encoding="utf-8")
    subprocess.run([build / "rastrum", "inspect", "triangle.json", "--break", "no-subpixel-precision", "-o", "broken/"],
                   cwd=folder, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(folder / "broken" / "final.png", folder / "mine.png")
