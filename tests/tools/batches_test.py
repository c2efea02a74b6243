"""Many inputs in one run."""

import os
import pty
import shutil
import unittest

from shell import ShellTest, box, documented

RENDER = "rastrum render --size 16x16"
TRIANGLE_STL = ("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                "endloop\nendfacet\nendsolid\n")


class BatchesTest(ShellTest):
    def boxes(self, *names):
        for i, name in enumerate(names):
            self.write(name, box((1, i + 1, 1)))

    def test_a_folder_gives_its_models_only_and_each_as_it_is_alone(self):
        self.boxes("in/a.obj", "in/deep/b.OBJ", "in/c.obj", "in/._a.obj")
        self.write("in/scene.json", "{}")
        (self.folder / "in/loop").symlink_to(".")
        self.assertIn(b"3 rendered, 0 skipped, 0 failed", self.shell(f"{RENDER} in ./in/a.obj -o out/").stderr)
        self.assertEqual(self.files_in("out"), {"a.png", "deep/b.png", "c.png"})
        self.assertEqual(self.shell(f"{RENDER} in/c.obj -o -").stdout, (self.folder / "out/c.png").read_bytes())

    def test_clashing_names_grow_alike_in_every_shard(self):
        self.boxes("x/a.obj", "y/a.obj", "x/b.obj", "x/c.obj", "x/C.obj", "x/d.obj")
        self.write("x/b.stl", TRIANGLE_STL)
        self.shell(f"{RENDER} x y -o all/")
        self.assertEqual(self.files_in("all"), {"x_a.obj.png", "y_a.obj.png", "b.obj.png", "b.stl.png", "d.png",
                                                "x_C.obj-0.png", "x_c.obj-4.png"})
        for shard in range(3):
            self.shell(f"{RENDER} y x --shard {shard}/3 -o {shard}/")
        self.assertCountEqual([name for shard in "012" for name in self.files_in(shard)], self.files_in("all"))

    def test_a_pattern_that_cannot_tell_inputs_apart_is_refused(self):
        self.boxes("a.obj", "b.obj")
        for options in ("-o one.png", "-o -", "-o '{nmae}.png'", "--depth one.npy"):
            self.shell(f"{RENDER} a.obj b.obj {options}", 2)
        self.assertEqual(self.files_in("."), {"a.obj", "b.obj"})

    def test_names_stay_text(self):
        self.boxes("{view} %s.obj", "two\nlines.obj", "...obj")
        self.shell(f"printf '%s\\0' *.obj ...obj | {RENDER} - --null --view top,left -o 'out/{{name}}/{{view}}.png'")
        self.assertEqual(self.files_in("out"), {f"{name}/{view}.png" for name in ("{view} %s", "two\nlines", "...obj")
                                                for view in ("top", "left")})
        self.boxes("-.obj")
        self.assertEqual(self.shell(f"{RENDER} ./-.obj -o '{{name}}'").stdout, b"")
        self.assertEqual(self.picture("-").shape, (16, 16, 4))

    def test_a_failure_stops_nothing_and_the_rest_is_resumed(self):
        self.boxes("in/a.obj", "in/z.obj")
        self.write("in/bad.obj", "v 1 2\n")
        messages = self.shell(f"{RENDER} in gone.obj -o out/", 1).stderr.decode().splitlines()
        self.assertEqual(messages[2:], ["rastrum: failed: gone.obj", "rastrum: failed: in/bad.obj",
                                        "rastrum: done: 2 rendered, 0 skipped, 2 failed"])
        self.boxes("in/bad.obj")
        self.write("out/a.png", "earlier")
        self.assertIn(b"1 rendered, 2 skipped", self.shell(f"{RENDER} in -o out/ --skip-existing").stderr)
        self.assertEqual((self.folder / "out/a.png").read_text(), "earlier")

    def test_an_empty_folder_and_a_listed_scene_fail(self):
        self.write("in/s.json", "{}")
        self.assertIn(b"no model", self.shell(f"{RENDER} in", 1).stderr)
        self.assertIn(b"command line", self.shell(f"echo in/s.json | {RENDER} -", 1).stderr)

    def test_no_output_replaces_what_another_input_uses(self):
        self.boxes("cow.obj")
        self.shell("rastrum render cow.obj --size 4x4")
        texture = (self.folder / "cow.png").read_bytes()
        self.write("hide.mtl", "newmtl a\nmap_Kd cow.png\n")
        self.write("ox.obj", "mtllib hide.mtl\nusemtl a\n" + box())
        for options in ("", "--shard 0/2"):
            self.assertIn(b"ox.obj uses this file", self.shell(f"{RENDER} . {options}", 1).stderr)
        self.assertEqual((self.folder / "cow.png").read_bytes(), texture)
        self.write("s.json", "{}")
        self.shell(f"{RENDER} s.json --camera-json s.json", 1)
        self.assertEqual((self.folder / "s.json").read_text(), "{}")

    def test_only_a_terminal_gets_a_progress_bar(self):
        self.boxes("a.obj", "b.obj")
        self.assertNotIn(b"\r", self.shell(f"{RENDER} .").stderr)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.shell(f"{RENDER} .", stderr=terminal)
        self.assertIn(b"] 0/2", os.read(screen, 4096))

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_the_documented_use_of_gnu_parallel(self):
        names = [f"library/{folder}/{name}.obj" for folder in "abc" for name in ("chair", "it's a lamp")]
        self.boxes(*names)
        self.shell('export HOME="$PWD"; ' + documented("batches.md", "| parallel").replace("-N 100", "-N 2"))
        self.assertEqual(self.files_in("thumbnails"), {name + ".png" for name in names})
