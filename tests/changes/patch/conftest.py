"""A git repository in which a patch is made by the command and applied by real `git apply`."""

import json
import os
import shlex
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from simadvisor.cli import main


class Checkout:
    def __init__(self, root, capture):
        self.root, self._capture = root, capture
        self.git("init", "--quiet")

    def git(self, *words, **kwargs):
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        env.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        done = subprocess.run(["git", *words], env=env, capture_output=True, **kwargs)
        assert done.returncode == 0, done.stderr
        return done

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def text(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, *words):
        status = main(["check", *map(str, words)])
        out, err = self._capture.readouterr()
        return SimpleNamespace(status=status, out=out, err=err.decode())

    def report(self, *words):
        done = self.run(*words, "--format=json")
        assert done.status in (0, 1), done.err
        return json.loads(done.out)

    def patch(self, *words, without=(), apply_in=None, whole=True):
        """Applies the plan, and holds that `check` then has nothing to change once `without` is left out.

        Unless the patch is to be `whole`, the command also gets what the patch says stays on its command line.
        """
        planned = self.report(*words)
        done = self.run(*words, "--format=patch")
        assert planned["overrides"] and done.status in (0, 1) and (done.out or not whole), done.err
        listed = done.out and self.git("apply", "--numstat", "-z", "--apply", input=done.out, cwd=apply_in).stdout
        done.files = [os.fsdecode(entry.split(b"\t", 2)[2]) for entry in listed.split(b"\0")[:-1]]
        done.left = shlex.split(done.err.partition("Add to this one: ")[2].partition("\n")[0])
        done.before, done.after = planned, self.report(*(word for word in words if word not in without), *done.left)
        assert done.after["overrides"] == []
        assert done.after["num_envs"]["requested"] == planned["num_envs"]["planned"]
        assert not whole or (not done.left and _capacities(done.after, "current") == _capacities(planned, "planned"))
        done.new = {change["key"].rpartition(".")[2]: change["new"] for change in planned["changes"]}
        return done


def _capacities(report, which):
    return {name: buffer[which] for name, buffer in report["buffers"].items()}


@pytest.fixture
def checkout(tmp_path, monkeypatch, capsysbinary):
    if not shutil.which("git"):
        pytest.skip("needs git")
    root = tmp_path.resolve() / "my project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Checkout(root, capsysbinary)
