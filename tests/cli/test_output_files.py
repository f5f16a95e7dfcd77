"""What `-o`, `--export` and `--log` may replace."""

import os
import sys
from pathlib import Path

import pytest

from simadvisor.cli import main
from simadvisor.engines.physx.runner.run import Runner

pytestmark = pytest.mark.slow

PATCHES = "gpu_max_rigid_patch_count"
SCENE = "simadvisor_scene: 1\nactors: {ground: {shape: plane}, box: {shape: box, size: 0.1}}\n"
OVERFLOW = "PhysX error: Patch buffer overflow detected, please increase its size to at least 9000 in the scene desc!\n"
FILES = {
    "task.yaml": f"{SCENE}capacities: {{{PATCHES}: 16}}\n",
    "cfg/config.yaml": "defaults: [{task: Ant}, {extra@layout: none}, _self_]\n",
    "cfg/task/Ant.yaml": f"# @package _global_\n{SCENE}",
    "cfg/extra/none.yaml": "",
    "robot.urdf": '<robot name="r"><link name="a"><collision><geometry><box size="1 1 1"/></geometry></collision>'
    "</link></robot>",
    "cpu.yaml": "env_id: PickCube-v1\nsim_backend: physx_cpu\nnum_envs: 1\n",
    "run.log": OVERFLOW,
    "clean.log": "Learning iteration 1/10\n",
    "killed.log": "Learning iteration 1/10\nKilled\n",
    "notes.txt": "Try more envs.\n",
}
MEASURE = "measure task.yaml --device=cpu --steps=2"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    return lambda command, *more: (main([*command.split(), *more]), capsys.readouterr().err)


@pytest.fixture
def refusal(run, monkeypatch):
    """Returns the message of a command that changes no file and starts no engine."""
    monkeypatch.setattr(Runner, "run", lambda *_: pytest.fail("the engine was started"))

    def refused(command):
        def contents():
            return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}

        before, (status, message) = contents(), run(command)
        assert status == 2 and contents() == before
        return message

    return refused


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check cfg task=Ant --format=patch -o cfg/task/Ant.yaml", "is no patch that simadvisor wrote"),
        ("check cfg -o cfg/extra/none.yaml", "reads that file"),
        ("check task.yaml -o notes.txt", "is no text report"),
        ("inspect robot.urdf --format=json -o robot.urdf", "is no JSON report"),
        ("diagnose run.log -o run.log", "reads that file"),
        ("diagnose run.log --task=cfg -o cfg/extra/none.yaml", "reads that file"),
        ("diagnose run.log --task=task.yaml --save -o simadvisor-calibration.yaml", "both `-o` and `--save`"),
        (f"{MEASURE} --log run.log", "is no log"),
        (f"{MEASURE} --log new.txt -o cfg/../new.txt", "both `-o` and `--log`"),
        (f"{MEASURE} -o cfg", "it is a folder"),
        (f"{MEASURE} -o notes.txt/report.txt", "is not a folder that you can write in"),
        ("measure task.yaml --save new.yaml --log new.yaml", "both `--log` and `--save`"),
    ],
)
def test_a_loss_is_refused_with_its_cause(refusal, command, cause):
    assert cause in refusal(command)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_to_an_input_is_that_input(refusal, link):
    link("cfg/extra/none.yaml", "report.txt")
    assert "reads that file" in refusal("check cfg -o report.txt")


def test_an_exported_stage_is_kept_once_a_task_reads_it(run, refusal):
    pytest.importorskip("pxr")
    assert run("measure task.yaml --export=stage.usda")[0] == run("measure task.yaml --export=stage.usda")[0] == 0
    Path("over.usda").write_text('#usda 1.0\n(\n    subLayers = [@./stage.usda@]\n    upAxis = "Z"\n)\n')
    for _ in ("read", "cached"):
        assert "reads that file" in refusal("measure over.usda --export=stage.usda")
    assert "is no stage" in refusal("measure task.yaml --export=over.usda")


@pytest.mark.parametrize(
    "command",
    [
        *(f"check task.yaml --format={form}" for form in ("text", "json", "html", "patch")),
        "check task.yaml --verbose --gpu=4GiB --num-envs=4000000",
        *(f"check task.yaml +name={'n' * length}" for length in (50, 65, 78, 200)),
        "check cpu.yaml",
        *(f"inspect robot.urdf --format={form}" for form in ("text", "json")),
        *(f"diagnose run.log --format={form}" for form in ("text", "json")),
        "diagnose run.log --task=task.yaml",
        "diagnose clean.log",
        "diagnose killed.log",
    ],
)
def test_a_command_replaces_its_own_output(run, command):
    Path("out").touch()
    first, text = run(command, "-o", "out"), Path("out").read_text(encoding="utf-8")
    Path("out").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))  # As PowerShell's `>` saves it.
    assert first[0] in (0, 1) and text and run(command, "-o", "out")[0] == first[0]
    assert Path("out").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_measurement_replaces_its_own_report_and_log(run, form):
    pytest.importorskip("ovphysx")
    command = f"{MEASURE} --python={sys.executable} --format={form} -o out --log engine.log"
    assert run(command)[0] == run(command)[0] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's names for streams")
def test_streams_are_written_and_never_replaced(run, cli):
    assert run("diagnose run.log -o /dev/null")[0] == 0
    assert cli("diagnose", "run.log", "-o", "/dev/stdout", cwd=".").stdout.startswith("Cause: ")
    with open("notes.txt", "a") as notes:
        cli("diagnose", "run.log", "-o", "/dev/stdout", cwd=".", capture_output=False, stdout=notes)
    assert Path("notes.txt").read_text().startswith("Try more envs.\nCause: ")
