"""No report holds a secret or names the user's folders, and the commands in it still work."""

import json
import shutil

import pytest

pytestmark = pytest.mark.slow

SECRETS = (
    "+wandb_key=hunter2",
    "+db='postgres://u:hunter2@h/db'",
    "+tags=[a,hunter2]",
    "+pin=48151623",
    "+task.pin=48151623",
    "+task.note=hunter2",
    "+task.env.extra={name:hunter2,size:3}",
    "hydra.job.name=hunter2",
)


@pytest.fixture
def work(tmp_path, monkeypatch, repo):
    """A project in a home folder, with its robot."""
    shutil.copytree(repo / "assets" / "samples", tmp_path / "lovelace" / "project" / "robots")
    monkeypatch.setenv("HOME", str(tmp_path / "lovelace"))
    return tmp_path / "lovelace" / "project"


@pytest.fixture
def shared_by(cli, work):
    def run(*words):
        done = cli(*words, cwd=work)
        assert done.returncode in (0, 1), done.stderr
        assert [word for word in ("hunter2", "48151623", "lovelace") if word in done.stdout] == []
        return json.loads(done.stdout) if "json" in words else done.stdout

    return run


def test_check_repeats_only_the_values_that_it_needs(shared_by, work, oige):
    folder = shutil.copytree(oige, work / "cfg")
    (work / "peaks.yaml").write_text("version: 1\nobservations: []\n")
    needed = [
        "num_envs=512",
        "+device=cuda:0",
        "task.sim.physx={gpu_max_rigid_patch_count:64}",
        f"+task.arm={work}/robots/arm/arm.urdf",
    ]
    words = ["check", folder, *SECRETS, *needed, "--calibration", work / "peaks.yaml", "--asset-root", work.parent]
    data = shared_by(*words, "--format", "json")
    assert {*needed[:2]} <= {*data["again"]["check"]}
    assert "robots/arm/arm.urdf" in [row["path"] for row in data["assets"]]
    assert shared_by("check", *data["again"]["check"], "--format", "json") == data
    assert "+wandb_key=REDACTED" in shared_by(*words, "--format", "html")
    shared_by(*words, "-v")


def test_a_repository_in_python_is_treated_alike(shared_by, work, walker):
    words = ["check", shutil.copytree(walker, work / "walker"), "--task", "dog", "+key=hunter2", "env.num_envs=64"]
    data = shared_by(*words, "--format", "json")
    assert shared_by("check", *data["again"]["check"], "--format", "json") == data


@pytest.mark.parametrize("folder", ["project/fixed", "fixed"])
def test_what_fix_gives_to_paste_loads_the_new_file(shared_by, work, folder):
    (work / "cfg" / "fixed").mkdir(parents=True)
    robot = next((work / "robots").rglob("decomposed_arm.urdf"))
    scene = {"simadvisor_scene": 1, "num_envs": 64, "actors": {"arm": {"file": str(robot)}}}
    (work / "cfg" / "scene.yaml").write_text(json.dumps(scene))
    words = ["fix", work / "cfg" / "scene.yaml", "--change", "fewer-hulls", "-o", work.parent / folder]
    fix = shared_by(*words, "--format", "json")
    for command in (fix["check"], ["cfg/scene.yaml", *fix["overrides"]]):
        assert shared_by("check", *command, "--format", "json")["assets"][0]["path"] == fix["assets"][0]["file"]
    shared_by(*words)


def test_inspect_and_diagnose_name_files_from_the_working_folder(shared_by, work):
    mesh = '<mesh filename="https://u:hunter2@assets.invalid/a.obj?key=hunter2"/>'
    (work / "r.urdf").write_text(
        f'<robot><link name="a"><collision><geometry>{mesh}</geometry></collision></link></robot>'
    )
    assert shared_by("inspect", work / "r.urdf", "--format", "json")["findings"][0]["file"] == "r.urdf"
    overflow = (
        "PhysX error: Patch buffer overflow detected, please increase its size to at least 200000 in the scene desc!"
    )
    (work / "run.log").write_text(f"{work}/train.py --token hunter2: {overflow}\n")
    for form in ("text", "json"):
        words = ["diagnose", work / "run.log", "--task", work / "robots/arm/arm.urdf", "--save", work / "peaks.yaml"]
        assert "Saved to peaks.yaml" in str(shared_by(*words, "--format", form))


def test_the_plugin_shows_and_saves_neither(train, cwd, repo, reports):
    robot = shutil.copytree(repo / "assets" / "samples", cwd / "robots") / "arm" / "arm.urdf"
    done = train("+advisor=on", "advisor.gpu=2GiB", "advisor.host_memory=0", *SECRETS[:-1], f"+task.arm={robot}")
    files = list(cwd.glob("**/simadvisor/*"))
    assert len(files) == 2 and "robots/arm/arm.urdf" in [row["path"] for row in reports()[0]["assets"]], done.stderr
    for text in (done.stderr, *(file.read_text() for file in files)):
        assert [word for word in ("hunter2", "48151623", str(cwd)) if word in text] == []
