"""Depth, normals and ids, against rays that are traced here."""

import json
import sys

import numpy as np

from shell import ShellTest, box, documented

MAPS = ("depth", "normals", "object-ids", "face-ids")
ALL_MAPS = " ".join(f"--{name} {name}.npy" for name in MAPS)
SQUARE = {"positions": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], "indices": [0, 1, 2, 0, 2, 3]}
FROM_THE_FRONT = {"projection": "orthographic", "height": 4, "eye": [0, 0, 5], "target": [0, 0, 0]}


def trace(triangles, intrinsics, width, height):
    """The depth and index of the nearest triangle at each pixel, from the origin along +z."""
    fx, fy, cx, cy = intrinsics
    rows, columns = np.mgrid[:height, :width]
    rays = np.stack([(columns - cx) / fx, (rows - cy) / fy, np.ones(rows.shape)], axis=-1)
    depths = []
    for corners in triangles:
        weights = rays @ np.linalg.inv(corners)
        depths.append(np.where((weights >= 0).all(axis=-1), 1 / weights.sum(axis=-1), np.inf))
    return np.min(depths, axis=0), np.argmin(depths, axis=0)


class DataMapsTest(ShellTest):
    def maps(self, arguments):
        self.shell(f"rastrum render {arguments} {ALL_MAPS} --camera-json camera.json")
        self.record = json.loads((self.folder / "camera.json").read_text())
        return [np.load(self.folder / f"{name}.npy") for name in MAPS]

    def scene_maps(self, options="", **scene):
        self.write("s.json", json.dumps(scene))
        return self.maps(f"s.json {options}")

    def test_a_rough_surface_through_an_opencv_camera_is_exact(self):
        rows, columns = np.mgrid[-4:5, -4:5]
        heights = 6 + np.random.default_rng(1).integers(0, 32, rows.shape) / 64
        grid = np.stack([columns * 1.5, rows * 1.5, heights], axis=-1)
        quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2).reshape(-1, 4, 3)
        triangles = quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
        turn, eye = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0]]), np.array([3e6, -2e6, 1e6])
        camera = {"intrinsics": [121.3, 108.9, 70.2, 66.1], "near": 0.01, "far": 1000,
                  "world_to_camera": np.block([[turn, -turn @ eye[:, None]], [np.array([0, 0, 0, 1])]]).tolist()}
        depth, normals, objects, faces = self.scene_maps(
            "--samples 8 --shading flat", size=[160, 120], cameras=[camera], nodes=[{"mesh": "m"}],
            meshes={"m": {"positions": (triangles.reshape(-1, 3) @ turn + eye).tolist()}})

        exact_depth, exact_faces = trace(triangles, camera["intrinsics"], 160, 120)
        self.assertEqual([depth.dtype, normals.dtype, objects.dtype, faces.dtype], ["f4", "f4", "i4", "i4"])
        np.testing.assert_allclose(depth, exact_depth, rtol=1e-6)
        np.testing.assert_array_equal(faces, exact_faces)
        exact = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) @ turn
        np.testing.assert_allclose(normals, (exact / np.linalg.norm(exact, axis=1)[:, None])[faces], atol=1e-6)

    def test_objects_are_numbered_depth_first_whatever_their_blending(self):
        nodes = [{"name": "glass", "mesh": "m", "material": "glass", "translate": [-0.5, 0, 1],
                  "children": [{"mesh": "m", "translate": [1, 0, -1], "scale": [-1, 1, 1]}]},
                 {"mesh": "m", "material": "cut", "translate": [0, 0, 2]},
                 {"mesh": "m", "material": "both", "translate": [0, 2.5, 0],
                  "rotate": {"axis": [0, 1, 0], "angle": 180}}]
        materials = {"glass": {"blend": "alpha", "opacity": 0.2}, "cut": {"opacity": 0.2, "alpha_cutoff": 0.5},
                     "both": {"cull": "none"}}
        depth, normals, objects, faces = self.scene_maps(size=[8, 8], samples=4, cameras=[FROM_THE_FRONT],
                                                         meshes={"m": SQUARE}, materials=materials, nodes=nodes)
        self.assertEqual(objects[4].tolist(), [-1, 0, 0, 0, 0, 1, 1, -1])
        self.assertEqual(depth[4].tolist(), [0, 4, 4, 4, 4, 5, 5, 0])
        self.assertEqual(objects[0, 4], 3)
        np.testing.assert_array_equal(normals, (objects >= 0)[..., None] * [0, 0, 1])
        np.testing.assert_array_equal(faces < 0, objects < 0)
        self.assertEqual([(entry["id"], entry["name"]) for entry in self.record["objects"]],
                         [(0, "glass"), (1, "m"), (2, "m"), (3, "m")])

    def test_lines_and_points_have_their_own_depth(self):
        meshes = {"line": {"mode": "lines", "positions": [[-2, -0.25, -2], [2, -0.25, 2]]},
                  "point": {"mode": "points", "positions": [[0.25, 1.25, 3]]}}
        depth = self.scene_maps(size=[8, 8], cameras=[FROM_THE_FRONT], meshes=meshes,
                                nodes=[{"mesh": "line"}, {"mesh": "point"}])[0]
        self.assertEqual(depth[1, 4], 2)
        self.assertTrue(np.all(np.diff(depth[4, :7]) < 0))

    def test_face_ids_count_polygons_and_ignore_outlines(self):
        self.write("m.obj", box())
        plain = self.maps("m.obj --size 64x64")
        self.assertEqual(set(plain[3].flat), {-1, 1, 3, 5})
        for ours, theirs in zip(self.maps("m.obj --size 64x64 --wireframe"), plain):
            np.testing.assert_array_equal(ours, theirs)

    def test_the_written_camera_gives_the_same_view_in_a_scene(self):
        self.write("m.obj", box((1, 2, 3)))
        for options in ("", "--orthographic --up z"):
            expected = self.maps(f"m.obj --size 90x60 {options}")[0]
            scene = {"cameras": [self.record["camera"]], "meshes": {"m": {"file": "m.obj"}}, "nodes": [{"mesh": "m"}]}
            np.testing.assert_allclose(self.scene_maps("--size 90x60", **scene)[0], expected, rtol=1e-6)
            tripled = self.scene_maps("--size 270x180", size=[90, 60], **scene)[0]
            self.assertGreater(np.isclose(tripled[1::3, 1::3], expected).mean(), 0.999)

    def test_a_scaled_pose_is_refused(self):
        camera = {"intrinsics": [9, 9, 4, 4], "world_to_camera": np.diag([2, 2, 2, 1]).tolist()}
        self.write("s.json", json.dumps({"cameras": [camera]}))
        self.assertIn(b"cameras[0].world_to_camera", self.shell("rastrum render s.json", 1).stderr)

    def test_the_documented_example_gives_points_on_the_model(self):
        self.write("model.obj", box((2, 4, 6), centre=1000))
        self.write("example.py", documented("data-maps.md", "import numpy"))
        self.shell(documented("data-maps.md", "--camera-json").split("\nrastrum")[0])
        self.shell(f"'{sys.executable}' example.py")
        points = np.load(self.folder / "points.npy")
        self.assertGreater(len(points), 100_000)
        np.testing.assert_allclose(np.abs((points - 1000) / [1, 2, 3]).max(axis=1), 1, atol=1e-5)

    def test_viewable_maps(self):
        self.write("m.obj", box())
        self.shell("rastrum render m.obj --size 64x64 --no-picture " + ALL_MAPS.replace("npy", "png"))
        self.assertNotIn("m.png", self.files_in("."))
        colours = {name: set(map(tuple, self.picture(f"{name}.png")[..., :3].reshape(-1, 3))) for name in MAPS}
        self.assertLessEqual({(0, 0, 0), (51, 51, 51), (255, 255, 255)}, colours["depth"])
        self.assertEqual(colours["normals"], {(0, 0, 0), (255, 128, 128), (128, 255, 128), (128, 128, 255)})
        self.assertEqual([len(colours["object-ids"]), len(colours["face-ids"])], [2, 4])
