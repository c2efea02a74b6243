"""rastrum info."""

import json

from shell import ShellTest, box


class InfoTest(ShellTest):
    def facts(self, name):
        return json.loads(self.shell(f"rastrum info {name} --json").stdout)

    def test_a_closed_box_of_two_materials_has_no_problem(self):
        self.write("m.mtl", "newmtl a\nKd 0 0 0\nnewmtl b\nKd 0.8 0 0\nd 0.5\n")
        self.write("m.obj", "mtllib m.mtl\nusemtl a\n" + box((2, 4, 6), 10).replace("f 3", "usemtl b\nf 3"))
        facts = self.facts("m.obj")
        self.assertEqual([facts[key] for key in ("objects", "vertices", "faces", "triangles")], [1, 8, 6, 12])
        self.assertEqual(facts["bounds"], {"min": [9, 8, 7], "max": [11, 12, 13], "size": [2, 4, 6]})
        self.assertEqual([(m["name"], m["color"], m["blended"]) for m in facts["materials"]],
                         [("a", [0, 0, 0], False), ("b", [0.8, 0, 0], True)])
        self.assertEqual(facts["problems"], [])
        self.assertRegex(self.shell("rastrum info m.obj").stdout, rb"triangles +12\n")

    def test_problems_are_counted(self):
        self.write("m.obj", "mtllib gone.mtl\n" + box() + "v 5 5 5\nf 1 2 9\nf 1 1 2\n")
        self.assertEqual({problem["kind"]: problem["count"] for problem in self.facts("m.obj")["problems"]},
                         {"warning": 1, "degenerate_triangles": 1, "open_edges": 2, "non_manifold_edges": 1})
        self.shell("rastrum info m.obj --strict", 1)

    def test_an_empty_scene_has_no_bounds(self):
        self.write("s.json", "{}")
        self.assertIsNone(self.facts("s.json")["bounds"])
        self.assertRegex(self.shell("rastrum info s.json").stdout, rb"objects +0\n")

    def test_names_stay_text(self):
        name = b'caf\xe9 "{}" \x1b[31m'
        (self.folder / "m.mtl").write_bytes(b"newmtl " + name + b"\n")
        (self.folder / "m.obj").write_bytes(b"mtllib m.mtl\nusemtl " + name + b"\n" + box().encode())
        self.assertEqual(self.facts("m.obj")["materials"][0]["name"], name.decode(errors="replace"))
        self.assertIn(b'"{}" \\x1b[31m', self.shell("rastrum info m.obj").stdout)
