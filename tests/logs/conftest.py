"""Fixtures for the log and calibration tests."""

import io

import pytest

from simadvisor import logs, physx
from simadvisor.job import Job, Settings
from simadvisor.spec import SceneSpec


@pytest.fixture(scope="session")
def read():
    """Diagnoses the given lines, or bytes."""

    def diagnose(*lines):
        data = lines[0] if isinstance(lines[0], bytes) else "".join(f"{line}\n" for line in lines).encode()
        return logs.diagnose(io.BytesIO(data))

    return diagnose


@pytest.fixture(scope="session")
def make_job():
    def make(task="Stack", framework="oige", complete=True):
        return Job(framework, task, 1024, SceneSpec(complete=complete), Settings(physx.DEFAULTS, {}, "num_envs"))

    return make
