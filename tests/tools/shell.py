"""Runs rastrum as a user does, in an empty folder. ctest sets RASTRUM_BUILD to the build folder."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RASTRUM_BUILD", SOURCE / "build"))
BOX_FACES = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"  # -x, +x, -y, +y, -z, +z.


def box(sides=(1, 1, 1), centre=0):
    corners = [centre + np.multiply(sides, (x, y, z)) / 2 for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    return "".join("v {} {} {}\n".format(*corner) for corner in corners) + BOX_FACES


def documented(page, holding):
    """The code block of a page of the docs that holds some text."""
    blocks = re.findall(r"```\w*\n(.*?)```", (SOURCE / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    return next(block for block in blocks if holding in block)


class ShellTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def shell(self, command, status=0, stderr=subprocess.PIPE):
        done = subprocess.run(command, shell=True, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr, check=False,
                              env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"})
        self.assertEqual(done.returncode, status, f"{command}: {done.stderr}")
        return done

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image).astype(int)

    def files_in(self, name):
        top = self.folder / name
        return {str(path.relative_to(top)) for path in top.rglob("*") if path.is_file()}
