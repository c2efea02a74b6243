"""Moments and sequences of frames, read back with Pillow."""

import io
import json
import os
import pty

import numpy as np
from PIL import Image, ImageSequence

from shell import SOURCE, ShellTest, box, documented

SCENE = {
    "size": [48, 36], "ambient": 0.3, "background": [0.2, 0.3, 0.4], "duration": 0.5,
    "lights": [{"type": "directional", "direction": [-1, -2, -3]}],
    "meshes": {"box": {"shape": "box"}},
    "nodes": [{"name": "box", "mesh": "box"}],
    "animations": [{"node": "box", "spin": {"period": 2}, "path": [[0, 0, 0], [4, 0, 0]], "duration": 0.5}],
    "simulations": [{"type": "particles", "rate": 300, "gravity": [0, 0, 0], "spread": 3}],
}


class SequencesTest(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", json.dumps(SCENE))

    def numbered(self, options="--frames 6 --fps 12"):
        self.shell(f"rastrum render s.json {options} -o all/")
        return [self.picture(f"all/{name}") for name in sorted(self.files_in("all"))]

    def film(self, name):
        with Image.open(self.folder / name) as image:
            self.assertEqual(image.info["loop"], 0)
            frames = [(np.asarray(frame.convert("RGBA")).astype(int), frame.info["duration"])
                      for frame in ImageSequence.Iterator(image)]
        return [frame for frame, _ in frames], [duration for _, duration in frames]

    def test_a_frame_is_the_same_alone_in_a_sequence_and_in_a_shard(self):
        frames = self.numbered()
        self.assertEqual(self.files_in("all"), {f"s-000{i}.png" for i in range(6)})
        self.assertEqual(len({frame.tobytes() for frame in frames}), 6)
        self.shell("rastrum render s.json --time 0.25 --threads 1 -o alone.png")
        np.testing.assert_array_equal(self.picture("alone.png"), frames[3])
        self.shell("rastrum render s.json --time 0.25 --frames 2 --fps 6 -o late.png")
        np.testing.assert_array_equal(self.picture("late-0001.png"), frames[5])
        self.shell("rastrum render s.json --frames 6 --fps 12 --shard 1/4 -o 'part/{frame}.png' --depth part/d.npy")
        self.assertEqual(self.files_in("part"), {"0001.png", "0005.png", "d-0001.npy", "d-0005.npy"})
        np.testing.assert_array_equal(self.picture("part/0005.png"), frames[5])
        done = self.shell("rastrum render s.json --frames 6 --fps 12 --skip-existing -o 'part/{frame}.png'")
        self.assertIn(b"4 frames of 48x36", done.stderr)
        np.testing.assert_array_equal(self.picture("part/0004.png"), frames[4])

    def test_the_moving_subject_stays_in_view(self):
        for frame in self.numbered("--frames 6 --fps 10 --background transparent --edges"):
            alpha = frame[..., 3]
            self.assertGreater(alpha.sum(), 0)
            self.assertEqual(alpha.sum(), alpha[1:-1, 1:-1].sum())

    def test_apng_and_raw_frames_are_exact_and_cover_the_duration(self):
        frames = self.numbered()
        self.shell("rastrum render s.json --fps 12 -o a.apng")
        film, durations = self.film("a.apng")
        np.testing.assert_array_equal(film, frames)
        np.testing.assert_allclose(durations, 1000 / 12)
        done = self.shell("rastrum render s.json --fps 12 -o -")
        np.testing.assert_array_equal(np.frombuffer(done.stdout, np.uint8).reshape(6, 36, 48, 4), frames)
        self.assertIn(b"6 raw RGBA frames of 48x36", done.stderr)
        done = self.shell("rastrum render s.json --fps 12 -o - --format png")
        signature = b"\x89PNG\r\n\x1a\n"
        pictures = [Image.open(io.BytesIO(signature + rest)) for rest in done.stdout.split(signature)[1:]]
        np.testing.assert_array_equal([np.asarray(picture) for picture in pictures], frames)

    def test_a_gif_is_close_and_keeps_time(self):
        self.write("s.json", (SOURCE / "scenes/gallery/robot-arm.json").read_text(encoding="utf-8"))
        options = "--size 160x120 --frames 6 --fps 3"
        self.shell(f"rastrum render s.json {options} -o a.gif")
        film, durations = self.film("a.gif")
        error = np.abs(np.array(film) - self.numbered(options))
        self.assertLess(error.mean(), 1)
        self.assertLess(error.max(), 40)
        self.assertEqual(durations, [330, 340, 330, 330, 340, 330])

    def test_a_transparent_gif_leaves_no_trail(self):
        options = "--frames 6 --fps 12 --background transparent"
        self.shell(f"rastrum render s.json {options} -o a.gif")
        np.testing.assert_array_equal(np.array(self.film("a.gif")[0])[..., 3], np.array(self.numbered(options))[..., 3])

    def test_a_turntable_becomes_a_film(self):
        self.write("box.obj", box((1, 2, 3)))
        self.shell("rastrum render box.obj --size 32x32 --turntable 5 -o t.apng")
        self.shell("rastrum render box.obj --size 32x32 --turntable 5 -o 't/{view}.png'")
        np.testing.assert_array_equal(self.film("t.apng")[0], [self.picture(f"t/000{i}.png") for i in range(5)])

    def test_a_terminal_gets_a_bar(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        self.shell("rastrum render s.json --frames 7 -o a.gif", stderr=terminal)
        self.assertIn(b"] 0/7", os.read(reader, 4096))

    def test_what_would_explode_is_refused_with_its_size_and_nothing_is_written(self):
        self.write("old.gif", "old")
        for simulation, options, size in [
            ({"type": "cloth", "grid": [100000, 100000]}, "", "10000000000 particles"),
            ({"type": "particles", "rate": 1e9, "lifetime": 7}, "", "7000000000 particles"),
            ({"type": "flock", "count": 2000000, "mesh": "box"}, "", "2000000 objects"),
            ({"type": "flock", "count": 1000}, "--frames 1000000 --fps 1", "59999940 steps of 1000 particles"),
            ({"type": "cloth", "stiffness": 1e20}, "", "steps of 2304 particles"),
            ({"type": "flock"}, "--frames 1000 --size 4000x4000", "1.6e+10 pixels"),
        ]:
            self.write("big.json", json.dumps({**SCENE, "simulations": [simulation]}))
            self.assertIn(size, self.shell(f"rastrum render big.json {options} -o old.gif", status=1).stderr.decode())
        self.assertEqual((self.folder / "old.gif").read_text(encoding="utf-8"), "old")

    def test_wrong_usage(self):
        for options in ["--time -1", "--time nan", "--fps 0", "--frames 0", "--fps 24 -o f.png", "--fps 60 -o a.gif",
                        "--format raw -o frames", "--format gif -o a.png", "--frames 2 --view top,front -o a.gif"]:
            self.shell(f"rastrum render s.json {options}", status=2)
        self.shell("rastrum bench s.json -o a.gif", status=2)
        self.assertIn(b"no clip", self.shell("rastrum render s.json --clip Run", status=1).stderr)
        self.assertEqual(self.files_in("."), {"s.json"})

    def test_the_documented_scenes_move(self):
        for holding in ['"keyframes"', '"euler"']:
            self.write("d.json", documented("motion.md", holding))
            self.shell("rastrum render d.json --size 64x48 --frames 2 --fps 2 -o d.png")
            self.assertTrue((self.picture("d-0000.png") != self.picture("d-0001.png")).any())
        self.assertEqual(json.loads(self.shell("rastrum info s.json --json").stdout)["duration"], 0.5)
