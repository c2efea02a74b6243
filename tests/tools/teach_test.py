"""The teaching server beside the command line, and under many requests at once. tests/teach/ has its other tests.

`tools/other-builds races` runs these under ThreadSanitizer.
"""

import http.client
import json
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import numpy as np

from shell import BUILD, ShellTest

SCENE = {
    "size": [160, 72], "samples": 2, "ambient": 0.3,  # Four tiles.
    "cameras": [{"eye": [0, 2, 4], "target": [0, 0, 0]},
                {"eye": [1, 3, 3], "target": [0, 0, 0], "viewport": [30, 8, 100, 60], "scissor": [0, 0, 90, 72]}],
    "lights": [{"type": "directional", "direction": [-1, -2, -1]}], "shadows": [{"light": 0, "size": 64}],
    "textures": {"checks": {"pattern": {"type": "checker"}}},
    "materials": {"floor": {"texture": "checks"}, "glass": {"blend": "alpha", "opacity": 0.5}},
    "meshes": {"ball": {"shape": "sphere", "radius": 0.8, "segments": 16},
               "floor": {"shape": "box", "size": [5, 0.1, 9]}},
    "nodes": [{"mesh": "floor", "material": "floor", "translate": [0, -1, 0]}, {"name": "ball", "mesh": "ball"},
              {"mesh": "ball", "material": "glass", "translate": [-1, 0, 1]}],
    "animations": [{"node": "ball", "keyframes": [{"time": 0, "translate": [0, 0, 0]},
                                                  {"time": 1, "translate": [1, 0, 0]}]}],
}
QUESTIONS = [
    ("vocabulary", {}), ("frame", {}), ("picture", {}), ("stages", {}), ("grid", {"area": [76, 32, 4, 4]}),
    ("pick", {"pixel": [80, 36]}), ("pixel", {"pixel": [80, 36]}), ("primitive", {"primitive": 20}),
    *(("outside", {"show": show}) for show in ("scene", "fates", "ndc")),
    *(("stage", {"stage": name}) for name in "vertices assembled clipped coverage depth overdraw shaded final".split()),
]
VIEWS = [{}, {"time": 0.5, "algorithms": {"triangle_loop": "scanline"}, "until": 100},
         {"shot": 1, "objects": {"1": {"material": {"polygon_mode": "lines"}}}, "break": ["no-mipmaps"]}]


class TeachTest(ShellTest):
    def serve(self, scene):
        self.write("scene.json", json.dumps(scene))
        self.server = self.enterContext(subprocess.Popen([BUILD / "rastrum", "teach", "scene.json", "--port", "0"],
                                                         cwd=self.folder, stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.server.kill)
        address = urlsplit(self.server.stdout.readline().strip())
        self.assertEqual(address.hostname, "127.0.0.1")
        self.port = address.port

    def send(self, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body),
                               {"Content-Type": "application/json"})
            reply = connection.getresponse()
            return reply.status, reply.getheader("Content-Type"), reply.read()
        finally:
            connection.close()

    def test_requests_at_once_get_the_answers_that_they_get_alone(self):
        self.serve(SCENE)
        own = {"view": {"scene": SCENE}}
        good = [(f"/api/{name}", {"view": view, **more}) for name, more in QUESTIONS for view in VIEWS]
        good += [("/", None), ("/contents.json", None), ("/api/several", [["picture", own], ["frame", own]])]
        good += [("/api/picture", own)] * 5  # More than may have a process at once.
        bad = [("/nothing", None), ("/api/picture", {"view": {"samples": 3}}), ("/api/frame", " " * 300_000),
               ("/api/pixel", {"view": {}, "pixel": [999, 0]}), ("/api/primitive", {"view": {}, "primitive": 9999})]
        requests = good + bad
        order = list(range(len(requests))) * int(os.environ.get("RASTRUM_ROUNDS", 1))
        random.Random(1).shuffle(order)
        with ThreadPoolExecutor(12) as pool:  # These come first, so that they also meet while caches are empty.
            together = list(pool.map(lambda i: self.send(*requests[i]), order))
        alone = [self.send(*request) for request in requests]
        self.assertEqual([reply[0] for reply in alone], [200] * len(good) + [404, 400, 413, 400, 400])
        for i, reply in zip(order, together):
            self.assertTrue(reply == alone[i], str(requests[i])[:200])
        self.assertIsNone(self.server.poll())

    def test_several_questions_get_the_answers_that_they_get_alone(self):
        self.serve({})
        small = {"scene": {**SCENE, "size": [8, 6]}}
        questions = [["picture", {"view": {"scene": SCENE}}], ["frame", {"view": small}], ["nothing", {}],
                     ["pick", {"view": small, "pixel": [9, 0]}], ["picture", {"view": small}]]
        alone = [self.send(f"/api/{name}", request) for name, request in questions]
        self.assertEqual([reply[0] for reply in alone], [200, 200, 404, 400, 200])
        self.assertEqual(self.send("/api/several", questions)[2],
                         b"".join(f"{status} {len(body)} {kind}\n".encode() + body for status, kind, body in alone))
        for wrong in ([], {}, [["picture"]], [[1, {}]], questions[:1] * 17):
            self.assertEqual(self.send("/api/several", wrong)[0], 400, wrong)

    def test_a_pick_is_what_the_data_maps_hold(self):
        self.serve(SCENE)
        pixels = [(0, 0), (159, 71), (29, 40), (30, 40), (89, 40), (90, 40), (52, 48), (66, 40)]
        pixels += [(7 + 5 * i, 9 + 2 * i) for i in range(30)]
        for camera in (0, 1):
            self.shell(f"rastrum render scene.json --camera {camera} --no-picture --depth d.npy --object-ids o.npy")
            depths, objects = np.load(self.folder / "d.npy"), np.load(self.folder / "o.npy")
            self.assertEqual({objects[y, x] for x, y in pixels}, {-1, 0, 1, 2})
            for x, y in pixels:
                pick = json.loads(self.send("/api/pick", {"view": {"shot": camera}, "pixel": [x, y]})[2])
                self.assertEqual(pick, {"object": objects[y, x], "depth": depths[y, x]}, (camera, x, y))

    def test_another_size_gives_the_picture_of_the_command_line(self):
        self.serve({**SCENE, "pixels": [{"draw": "checks", "at": [100, 10], "zoom": 0.1}]})
        self.shell("rastrum render scene.json --size 80x36")
        self.assertEqual(self.send("/api/picture", {"view": {"size": [80, 36]}})[2],
                         self.picture("scene.png").astype(np.uint8).tobytes())
