"""The default picture and its options."""

import zlib

import numpy as np

from shell import ShellTest, box


def extent(picture):
    """The first and last column, and then row, that are not background."""
    rows, columns = np.nonzero((picture != picture[0, 0]).any(axis=2))
    return np.array([[columns.min(), columns.max()], [rows.min(), rows.max()]])


class PicturesTest(ShellTest):
    def draw(self, model, options="", size="200x200"):
        self.write("m.obj", model)
        self.shell(f"rastrum render m.obj --size {size} {options}")
        return self.picture("m.png")

    def test_named_views_show_the_right_sides(self):
        for options, aspect in {"--view front": 4 / 2, "--view right": 1 / 2, "--view top": 4 / 1,
                                "--view front --up z": 4 / 1, "--view top --up -z": 4 / 2,
                                "--azimuth -90 --elevation 0": 1 / 2}.items():
            width, height = np.diff(extent(self.draw(box((4, 2, 1)), options + " --orthographic")))[:, 0] + 1
            self.assertAlmostEqual(max(width, height), 180, delta=2, msg=options)
            self.assertAlmostEqual(width / height / aspect, 1, delta=0.04, msg=options)

    def test_a_flat_model_is_centred(self):
        picture = self.draw("v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n")
        np.testing.assert_allclose(extent(picture).mean(axis=1), 99.5, atol=1.5)

    def test_white_black_and_bare_boxes_show_three_sides(self):
        for colour in ("1 1 1", "0 0 0", None):
            self.write("m.mtl", f"newmtl a\nKd {colour}\n")
            picture = self.draw(("mtllib m.mtl\nusemtl a\n" if colour else "") + box(), "--face-ids faces.npy")
            faces = np.load(self.folder / "faces.npy")
            levels = sorted(np.median(picture[faces == face, 1]) for face in (-1, 1, 3, 5))
            self.assertGreaterEqual(np.diff(levels).min(), 8, f"{colour}: {levels}")

    def test_points_and_lines_keep_their_share_of_a_large_picture(self):
        corners = box().split("f")[0]
        for model in (corners, corners + "l 1 2 4 3 7 8 6 5 1\n"):
            pictures = [self.draw(model, size=size) for size in ("400x400", "1600x1600")]
            small, large = ((picture != picture[0, 0]).any(axis=2).mean() for picture in pictures)
            self.assertGreater(large, 0.6 * small)
            self.assertGreater(large, 0.0005)

    def test_transparent_edges_keep_the_colour_of_the_model(self):
        picture = self.draw(box(), "--background transparent --shading unlit")
        edge = picture[(picture[..., 3] > 0) & (picture[..., 3] < 255)]
        self.assertGreater(len(edge), 100)
        self.assertLessEqual(np.abs(edge[:, :3] - picture[100, 100, :3]).max(), 3)
        self.assertEqual(picture[0, 0, 3], 0)

    def test_background_colours(self):
        for text in ("'#ff0033'", "FF0033ff", "1,0,0.2"):
            self.assertEqual(self.draw(box(), f"--background {text}")[0, 0].tolist(), [255, 0, 51, 255])

    def test_outlines_follow_polygons_and_hide_behind_faces(self):
        options = "--view front --background white --shading unlit "
        for style, lines in (("--wireframe", 4), ("--edges", 2)):
            is_dark = self.draw(box(), options + style)[90, :, 0] < 160
            self.assertEqual((np.diff(is_dark.astype(int)) == 1).sum(), lines, style)

    def test_a_turntable_keeps_the_model_whole_and_its_scale_fixed(self):
        self.write("m.obj", box((4, 1, 1), centre=100))
        self.shell("rastrum render m.obj --size 200x200 --turntable 4 --view front --orthographic -o '{view}.png'")
        sides = [np.diff(extent(self.picture(f"000{i}.png")))[:, 0] + 1 for i in range(4)]
        np.testing.assert_allclose(sides, [[180, 45], [45, 45]] * 2, atol=1.5)

    def test_jpeg_and_standard_output(self):
        expected = self.draw(box(), "--background white")
        self.assertEqual(self.shell("rastrum render m.obj --size 200x200 --background white -o -").stdout,
                         (self.folder / "m.png").read_bytes())
        self.shell("rastrum render m.obj --size 200x200 --background transparent -o a.JPG")
        self.assertLess(np.abs(self.picture("a.JPG") - expected[..., :3]).mean(), 1)
        self.assertEqual(self.shell("rastrum render m.obj --format jpeg -o -").stdout[:2], b"\xff\xd8")

    def test_the_checksums_of_a_png_in_many_bands_are_right(self):
        self.draw(box(), size="1000x700")
        png, stream = (self.folder / "m.png").read_bytes()[8:], b""
        while png:
            end = 8 + int.from_bytes(png[:4], "big")
            self.assertEqual(zlib.crc32(png[4:end]), int.from_bytes(png[end:end + 4], "big"))
            stream += png[8:end] if png[4:8] == b"IDAT" else b""
            png = png[end + 4:]
        self.assertEqual(len(zlib.decompress(stream)), 700 * 4001)

    def test_wrong_usage_writes_nothing(self):
        self.write("m.obj", box())
        for options in ("--view aside", "--elevation 91", "--azimuth nan", "--up w", "--background 2,0,0",
                        "--background 1,0", "--wireframe --edges", "--camera 0 --view top", "--format jpeg -o a.png",
                        "--view top,left -o a.png", "--view top,left --turntable 3", "--depth d.txt", "--no-picture",
                        "--depth m.png", "--shard 2/2", "-o - --camera-json -"):
            self.assertEqual(self.shell(f"rastrum render m.obj {options}", 2).stderr.count(b"\n"), 1)
        self.assertEqual(self.files_in("."), {"m.obj"})
