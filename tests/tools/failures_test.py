"""Outputs that cannot be written, runs that are cut short, and importers that crash. See docs/limits.md."""

import contextlib
import fcntl
import json
import os
import select
import signal
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

from shell import BUILD, SOURCE, ShellTest, box

RENDER = "rastrum render --size 16x16"
MESH = ('<mesh><vertices><vertex x="{0}" y="0" z="0"/><vertex x="{1}" y="0" z="0"/><vertex x="{0}" y="0" z="1"/>'
        '</vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh>')


class FailuresTest(ShellTest):
    def contents(self):
        return {name: (self.folder / name).read_bytes() for name in self.files_in(".")}

    def write_3mf(self, name, resources, items):
        if b"needs assimp" in self.shell("touch probe.off; rastrum info probe.off; rm probe.off").stderr:
            self.skipTest("built without assimp")
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            archive.writestr("_rels/.rels", '<Relationships><Relationship Id="r" Target="/3D/3dmodel.model" '
                             'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>')
            build = "".join(f'<item objectid="{item}"/>' for item in items)
            archive.writestr("3D/3dmodel.model",
                             f"<model><resources>{resources}</resources><build>{build}</build></model>")

    def start_stalled_batch(self, threads=1):
        """Draws a.obj. b.obj and c.obj each stall at a warning, since standard error is full until it is read."""
        self.write("a.obj", box())
        for name in "bc":
            self.write(f"{name}.obj", "mtllib gone.mtl\n" + box())
        self.write("c.png", "earlier")
        reader, writer = os.pipe()
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
        self.errors = self.enterContext(open(reader, "rb"))
        run = subprocess.Popen([BUILD / "rastrum", *RENDER.split()[1:], ".", "--threads", str(threads),
                                "--camera-json", "{name}.json"], cwd=self.folder, stderr=writer,
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        os.close(writer)
        self.addCleanup(run.kill)
        return run

    def stalled_worker_of(self, run, but=None):
        """Waits until every thread of a child sleeps, and goes on sleeping, and gives that child's id."""
        def sleeps(process):
            with contextlib.suppress(OSError):  # A process that has just ended.
                return all(stat.read_bytes().rsplit(b")")[-1].split()[:2] == [b"S", b"%d" % run.pid]
                           for stat in [process / "stat", *process.glob("task/*/stat")])
            return False

        def stays_asleep(process):
            for _ in range(20):
                if not sleeps(process):
                    return False
                time.sleep(0.01)
            return True

        deadline = time.monotonic() + 120
        while run.poll() is None and time.monotonic() < deadline:
            time.sleep(0.01)
            for process in Path("/proc").glob("[0-9]*"):
                if process.name != str(but) and stays_asleep(process):
                    return int(process.name)
        self.fail("no worker has stalled")

    def messages_of(self, run):
        """Lets it go on to its end, and gives all but the warnings."""
        lines = self.errors.read().lstrip(b"\0").decode().splitlines()  # Until the worker too has ended.
        run.wait()
        return [line for line in lines if "gone.mtl" not in line]

    def test_a_full_disk_harms_no_picture_or_film(self):
        self.write("a.obj", box())
        for name in ("a.png", "a.gif", "a.apng", "a.npy", "stages/final.png"):
            self.write(name, "earlier")
        before = self.contents()
        for command in ("render a.obj", "render a.obj -o new.png", "render a.obj --turntable 2 -o a.gif",
                        "render a.obj --turntable 2 -o a.apng", "render a.obj --no-picture --depth a.npy",
                        "bench a.obj --frames 1 -o a.png", "inspect a.obj -o stages"):
            self.assertIn(b"cannot be written", self.shell(f"ulimit -f 0; rastrum {command} --size 16x16", 1).stderr)
            self.assertEqual(self.contents(), before, command)
        self.assertIn(b"No space left", self.shell(f"{RENDER} a.obj -o /dev/full", 1).stderr)

    def test_a_closed_pipe_is_an_output_that_cannot_be_written(self):
        self.write("a.obj", box())
        self.write("b.obj", box())
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in ("render a.obj -o -", "render a.obj --frames 1000 -o -", "info a.obj"):
            done = subprocess.run([BUILD / "rastrum", *command.split()], cwd=self.folder, stdout=writer,
                                  stderr=subprocess.PIPE, check=False)
            self.assertEqual(done.returncode, 1, command)
            self.assertIn(b"standard output cannot be written", done.stderr)
        self.write("0.obj", "v 1\n")  # Nobody reads its message, and the batch goes on.
        self.shell(f"{RENDER} . -o out/", 1, stderr=writer)
        self.assertEqual(self.files_in("out"), {"a.png", "b.png"})

    def check_end_by(self, number):
        run = self.start_stalled_batch()
        worker = os.pidfd_open(self.stalled_worker_of(run))
        self.addCleanup(os.close, worker)
        run.send_signal(number)
        self.assertEqual(select.select([worker], [], [], 120)[0], [worker], "the worker is left running")
        self.assertEqual(self.messages_of(run), [])
        self.assertEqual(run.returncode, -number)
        self.assertEqual(self.picture("a.png").shape, (16, 16, 4))
        self.assertEqual((self.folder / "c.png").read_text(), "earlier")
        self.assertEqual(self.files_in("."), {"a.obj", "b.obj", "c.obj", "a.png", "a.json", "c.png"})

    def test_ctrl_c_ends_a_batch_between_whole_files(self):
        self.check_end_by(signal.SIGINT)

    def test_a_kill_ends_a_batch_between_whole_files(self):
        self.check_end_by(signal.SIGKILL)

    def test_a_batch_outlives_its_worker(self):
        run = self.start_stalled_batch()
        os.kill(self.stalled_worker_of(run), signal.SIGKILL)
        self.check_that_only_b_failed(run)

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "one core takes one input at a time")
    def test_a_crash_among_several_inputs_is_traced_to_one(self):
        run = self.start_stalled_batch(threads=2)
        first = self.stalled_worker_of(run)
        os.kill(first, signal.SIGKILL)  # With b.obj and another in flight, so that neither is blamed yet.
        os.kill(self.stalled_worker_of(run, but=first), signal.SIGKILL)
        self.check_that_only_b_failed(run)

    def check_that_only_b_failed(self, run):
        self.assertEqual(self.messages_of(run), [
            "rastrum: error: ./b.obj: the process crashed on it: Killed", "rastrum: failed: ./b.obj",
            "rastrum: done: 2 rendered, 0 skipped, 1 failed"])
        self.assertEqual(run.returncode, 1)
        self.assertEqual(self.picture("c.png").shape, (16, 16, 4))

    def test_a_file_that_crashes_assimp_fails_alone(self):
        self.write_3mf("loop.3mf", '<object id="1"><components><component objectid="1"/></components></object>', [1])
        for name in "az":
            self.write_3mf(f"{name}.3mf", f'<object id="1">{MESH.format(0, 1)}</object>', [1])
        for name in "bm":
            self.write(f"{name}.obj", box())
        for threads in (1, 4):
            messages = self.shell(f"{RENDER} . -o {threads}/ --threads {threads}", 1).stderr
            self.assertIn(b"loop.3mf: assimp crashed on it", messages)
            self.assertIn(b"4 rendered, 0 skipped, 1 failed", messages)
        for name in "abmz":
            self.assertEqual(self.picture(f"4/{name}.png").tolist(), self.picture(f"1/{name}.png").tolist())

    def test_no_pipe_or_device_stalls_a_batch(self):
        pipes = ["p.obj", "p.ply", "p.stl", "p.glb", "p.json"]
        for name in pipes + ["p.mtl", "p.png", "taken.png"]:
            os.mkfifo(self.folder / name)
        (self.folder / "zeros.obj").symlink_to("/dev/zero")
        self.write("t.mtl", "newmtl a\nmap_Kd p.png\n")
        users = {"library.obj": "mtllib p.mtl\n" + box(), "texture.obj": "mtllib t.mtl\nusemtl a\n" + box(),
                 "scene.json": '{"meshes": {"m": {"file": "p.obj"}}, "nodes": [{"mesh": "m"}]}', "taken.obj": box()}
        for name, text in {**users, "fine.obj": box()}.items():
            self.write(name, text)
        inputs = " ".join([*pipes, "zeros.obj", *users, "fine.obj"])
        messages = self.shell(f"timeout 60 {RENDER} {inputs} --strict", 1).stderr
        self.assertEqual(messages.count(b"is a pipe or a device"), 10, messages)
        self.assertIn(b"1 rendered, 0 skipped, 10 failed", messages)
        os.mkfifo(self.folder / "final.png")
        self.assertIn(b"final.png: it is a pipe", self.shell("timeout 60 rastrum inspect fine.obj -o .", 1).stderr)

    def test_a_pipe_that_is_named_outright_is_written_to(self):
        self.write("a.obj", box())
        self.shell(f"mkfifo pipe.png; cat pipe.png >a.png & {RENDER} a.obj -o pipe.png && wait")
        self.assertEqual(self.picture("a.png").shape, (16, 16, 4))

    def test_no_command_replaces_an_input(self):
        self.write("m.mtl", "newmtl a\nmap_Kd final.png\n")
        self.write("m.obj", "mtllib m.mtl\nusemtl a\n" + box())
        self.write("m.ply", "ply\nformat ascii 1.0\ncomment TextureFile final.png\nelement vertex 1\n"
                   "property float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n")
        model = json.loads((SOURCE / "tests/fuzz/seeds/gltf/rigged.gltf").read_text())
        self.write("m.gltf", json.dumps({**model, "images": model["images"] + [{"uri": "final.png"}]}))  # Not drawn.
        self.shell(f"{RENDER} m.ply -o mine.png && cp mine.png final.png && ln final.png hard.png")
        self.shell("ln -s final.png soft.png")
        before = self.contents()
        for command in ("render m.obj -o soft.png", "render m.obj -o hard.png", "render m.obj --depth final.png",
                        "render m.obj --frames 2 --format apng -o final.png", "render m.ply -o final.png",
                        "render m.gltf -o final.png", "bench m.obj -o final.png", "inspect m.obj -o .",
                        "check m.obj mine.png -o final.png", "check m.obj mine.png -o mine.png"):
            self.assertIn(b"uses this file", self.shell(f"rastrum {command} --size 16x16", 1).stderr, command)
            self.assertEqual(self.contents(), before, command)
