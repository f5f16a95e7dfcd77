"""Fixtures that every test may use."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "built_runs",
    "asset_files",
    "checked_reports",
    "hydra_apps",
    "kit_runs",
    "lab_configs",
    "machines",
    "real_engine",
    "small_scenes",
    "walker_repository",
]  # In `fixtures/`.

ROOT = Path(__file__).resolve().parent.parent

# Each worker of `-n auto` has a core, so BLAS must not start a thread for every core in each. It reads these when numpy
# is first imported, which is by the plugins above, after this file has run.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(variable, "1")

os.environ.pop("ISAACSIM_ASSET_ROOT", None)  # A developer's own would change which files Isaac Lab's tasks find.

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A background job ignores SIGINT and SIGQUIT, and `nohup` SIGHUP. So would the commands that tests send them to.

    A handler, unlike ignoring, is not inherited.
    """
    for name in ("SIGINT", "SIGQUIT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler if name == "SIGINT" else lambda *_: None)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the tests, and the commands that they start, out of the user's cache and off the user's GPU."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMADVISOR_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        yield


@pytest.fixture(scope="session")
def repo():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party assets, configs and measurements beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "truth").is_dir():
        pytest.skip("needs the third-party reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def lab_python():
    """The interpreter of an Isaac Lab 3 installation, which has torch and a later ovphysx."""
    if not os.environ.get("SIMADVISOR_TEST_LAB"):
        pytest.skip("needs Isaac Lab 3, named by SIMADVISOR_TEST_LAB")
    return os.path.join(os.environ["SIMADVISOR_TEST_LAB"], "env", "bin", "python")


@pytest.fixture(scope="session")
def mjlab_python(lab_python):
    python = Path(lab_python).parents[2] / "mjlab" / "bin" / "python"
    if not python.exists():
        pytest.skip("needs mjlab, which .ci/mjlab installs")
    return python


@pytest.fixture(scope="session")
def cli(tmp_path_factory):
    """Runs `simadvisor` as a subprocess, by default in an empty folder."""
    empty = tmp_path_factory.mktemp("cwd")

    def run(*args, **kwargs):
        kwargs = {"capture_output": True, "text": True, "timeout": 300, "cwd": empty, **kwargs}
        return subprocess.run([sys.executable, "-m", "simadvisor", *map(str, args)], **kwargs)

    return run
