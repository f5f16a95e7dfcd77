import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"


@pytest.fixture
def oige(tmp_path):
    """A copy of a small config folder in OmniIsaacGymEnvs' layout."""
    return Path(shutil.copytree(DATA / "oige" / "cfg", tmp_path / "oige" / "cfg"))


@pytest.fixture
def gym(tmp_path):
    """A copy of a small config folder in IsaacGymEnvs' layout."""
    return Path(shutil.copytree(DATA / "gym" / "cfg", tmp_path / "gym" / "isaacgymenvs" / "cfg"))


@pytest.fixture(scope="session")
def real_oige(shared):
    return shared / "upstream-configs" / "OmniIsaacGymEnvs" / "cfg"


@pytest.fixture(scope="session")
def real_gym(shared):
    return shared / "upstream-configs" / "IsaacGymEnvs" / "cfg"


@pytest.fixture
def cwd(tmp_path):
    (tmp_path / "cwd").mkdir()
    return tmp_path / "cwd"


@pytest.fixture
def launch(cwd):
    """Runs a script in an empty folder. The result's `seen` lists what each of its task functions printed."""

    def run(script, *args, python=sys.executable, **variables):
        env = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        command = [python, str(DATA / script), *map(str, args)]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
        done.seen = [json.loads(line[5:]) for line in done.stdout.splitlines() if line.startswith("SEEN ")]
        return done

    return run


@pytest.fixture
def train(launch, oige):
    """Runs the stand-in for the Gym repositories' scripts, by default over the small OmniIsaacGymEnvs folder."""
    return lambda *args, **variables: launch("gym_train.py", *args, **{"CFG": oige, **variables})


@pytest.fixture
def reports(cwd):
    """Returns the JSON reports that runs have saved, oldest first."""

    def read():
        files = sorted(cwd.rglob("*.json"), key=lambda file: file.stat().st_mtime_ns)
        return [json.loads(file.read_text()) for file in files]

    return read
