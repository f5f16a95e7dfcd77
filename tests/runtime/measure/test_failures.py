"""However the engine fails, the user gets one message. A few lines of Python stand in for ovphysx."""

import os
import sys
from dataclasses import replace

import pytest

from simadvisor.cli import main
from simadvisor.frameworks import from_config
from simadvisor.frameworks.capture import task_member
from simadvisor.scene import capture, capture_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the engine runs only on Linux")

FAULT = "[Error] PhysX error: PxgCudaDeviceMemoryAllocator failed to allocate memory 268435456 bytes! Result = 2"


@pytest.fixture
def failure(tmp_path, monkeypatch, capsys, scene_file):
    """Returns the message of a run on an engine with this source."""

    def run(source, *args):
        (tmp_path / "ovphysx.py").write_text(source)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        target = scene_file({"ball": {"shape": "sphere", "radius": 0.1}})
        assert main(["measure", str(target), "--python", sys.executable, "--device", "cpu", *args]) == 2
        out, err = capsys.readouterr()
        assert out == "" and err.count("simadvisor: error:") == 1 and "Traceback" not in err
        return err

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise ModuleNotFoundError(\"No module named 'ovphysx'\")", "pip install 'simadvisor[measure]'"),
        ("raise OSError('libXt.so.6: cannot open shared object file')", "system library libXt.so.6"),
        ("__version__ = '0.5.0'", "0.5.0 is installed, but simadvisor can measure safely only with"),
        ("raise ValueError('odd \\x1b[2J')", "Its last line was: ValueError: odd \\x1b[2J"),
        ("import os; os._exit(0)", "The engine failed."),
    ],
)
def test_an_engine_that_cannot_be_used_is_explained(failure, source, message):
    assert message in failure(source)


def test_a_crash_is_diagnosed_from_its_log(failure, tmp_path):
    log = tmp_path / "kept.log"
    message = failure(f"import os; print({FAULT!r}); os.kill(os.getpid(), 9)", "--log", str(log))
    assert "signal 9" in message and "Its log shows: " in message
    assert FAULT in log.read_text()


@pytest.mark.slow
def test_an_engine_that_hangs_is_ended(failure, tmp_path):
    note = tmp_path / "pid"
    source = f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(600)"
    assert "did not finish in 5 s" in failure(source, "--time-limit", "5")
    assert not (note.exists() and os.path.exists(f"/proc/{note.read_text()}"))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--steps", "1"], "`--steps` must be from 2"),
        (["--reset-every", "x"], "`--reset-every` must be a whole number"),
        (["--time-limit", "nan"], "`--time-limit` must be a number"),
        (["--time-limit", "0"], "`--time-limit` must be over 0"),
        (["--python", "/no/such/python"], "is not a program"),
        (["--verify"], "only on a GPU"),
        (["--save"], "only a run on a GPU"),
        (["--export", "stage.usdc"], "must end in .usda"),
        (["--verify", "--as-configured"], "not allowed with"),
    ],
)
def test_bad_usage_is_refused(failure, args, message):
    assert message in failure("", *args)


@pytest.mark.slow
def test_an_actor_with_no_file_cannot_be_measured(cli, scene_file):
    done = cli("measure", scene_file({"arm": {"file": "gone/franka_instanceable.usd"}, "tool": {}}))
    assert done.returncode == 2
    assert "--asset arm=PATH --asset tool=PATH" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("left_out", "status"), [(0, 0), (1000, 2)])
def test_a_capture_is_refused_only_if_its_terrain_was_cropped(lab, scene_of, tmp_path, capsys, left_out, status):
    scene, tree, path = scene_of("hand"), lab.tree(3), tmp_path / "task.capture"
    actors = tuple(replace(actor, source="capture", triangles_left_out=left_out) for actor in scene.actors)
    scene = replace(scene, actors=actors)
    members = {
        **capture.encode((capture.EnvKind(1.0, scene),)),
        **task_member(tree, lab.read(tree), None, None, from_config),
    }
    path.write_bytes(capture_file.pack(members))
    assert main(["measure", str(path), "--export", str(tmp_path / "stage.usda")]) == status
    assert ("only a few patches of its terrain" in capsys.readouterr().err) == bool(left_out)
