"""Runs the programs under test. ctest sets RASTRUM_BUILD to the build folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RASTRUM_BUILD", SOURCE / "build"))


class ProgramTest(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command: str | Path, status: int = 0) -> str:
        """Checks the exit status, and returns standard output followed by standard error."""
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr)
        return done.stdout + done.stderr
