import pytest
import yaml
from machines import card

CONTACTS = "gpu_max_rigid_contact_count"
SWEEP = ("--multirun", "num_envs=512,32768", "+advisor=on", "advisor.gpu=80GiB")


def contacts(done):
    return {seen["num_envs"]: seen["task"]["sim"]["physx"][CONTACTS] for seen in done.seen}


@pytest.mark.slow
@pytest.mark.parametrize("launcher", ["basic", "joblib"])
def test_each_job_is_advised_on_its_own_values(train, cwd, launcher):
    words = []
    if launcher == "joblib":
        pytest.importorskip("hydra_plugins.hydra_joblib_launcher")
        words = ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"]
    done = train(*SWEEP, *words, "hydra.output_subdir=.hydra", JOBLIB=1)
    assert contacts(done)[512] == 524288 < contacts(done)[32768]
    assert len(list(cwd.glob("multirun/*/*/[01]/simadvisor/*.json"))) == 2
    (saved,) = cwd.glob("multirun/*/*/1/.hydra/config.yaml")
    assert yaml.safe_load(saved.read_text())["task"]["sim"]["physx"][CONTACTS] == contacts(done)[32768]
    assert "NOT ADVISED" not in done.stderr


@pytest.mark.slow
def test_relative_paths_are_from_where_the_sweep_was_started(train, cwd):
    import hydra

    changes_folder = [] if hydra.__version__ < "1.2" else ["hydra.job.chdir=true"]
    train(*SWEEP, "advisor.report_dir=reports", *changes_folder)
    assert len(list(cwd.glob("reports/*.json"))) == 2


@pytest.mark.slow
def test_strict_stops_the_sweep_at_the_job_that_would_fail(train):
    done = train(*SWEEP, "advisor.mode=strict")
    assert (done.returncode, list(contacts(done))) == (1, [512])


@pytest.mark.slow
def test_check_mode_checks_every_job_and_trains_none(train, reports):
    done = train(*SWEEP, "advisor.mode=check")
    assert (done.returncode, done.seen) == (1, [])
    assert [report["num_envs"]["requested"] for report in reports()] == [512, 32768]


@pytest.mark.slow
def test_the_mode_can_be_swept(train):
    done = train("--multirun", "num_envs=32768", "+advisor=on", "advisor.mode=apply,report")
    applied, reported = (seen["task"]["sim"]["physx"][CONTACTS] for seen in done.seen)
    assert applied > reported == 524288


@pytest.mark.slow
def test_sweeping_the_group_itself_is_not_silent(train):
    done = train("--multirun", "+advisor=on,off")
    assert len(done.seen) == 2
    assert "NOT ADVISED" in done.stderr


def test_a_launcher_that_hides_the_jobs_config_is_reported(oige, capsys, cwd, monkeypatch):
    import hydra

    from simadvisor.plugin.callback import Advisor

    monkeypatch.chdir(cwd)
    with hydra.initialize_config_dir(str(oige), **({} if hydra.__version__ < "1.2" else {"version_base": None})):
        config = hydra.compose("config", ["num_envs=32768", "+advisor=on"], return_hydra_config=True)
        config.hydra.launcher = {"_target_": "hydra_plugins.cloud.CloudLauncher"}
        advisor = Advisor()
        advisor.on_multirun_start(config=config)
    assert "CloudLauncher was never tried" in capsys.readouterr().err
    advisor.on_job_start(config=config, task_function=None)
    assert "out of reach" in capsys.readouterr().err


def counts(done):
    return sorted(int(seen["task"]["env"]["numEnvs"]) for seen in done.seen)


@pytest.mark.slow
@pytest.mark.parametrize(
    "swept",
    [
        ["num_envs=65536,512,32768"],
        ["task.env.numEnvs=65536,512"],
        ["advisor.num_envs=65536,512"],
        ["num_envs='65536','512'"],
        ["+scale=large,small"],
        ["+scale=large,small", "hydra/launcher=joblib", "hydra.launcher.n_jobs=2"],
        ["+n=65536,512", "num_envs=${n}"],
        ["num_envs=65536,512", "hydra/launcher=joblib", "hydra.launcher.n_jobs=2"],
    ],
)
def test_a_swept_count_that_does_not_fit_is_refused_and_the_others_train(train, oige, swept):
    (oige / "scale").mkdir()
    for name, count in (("large", 65536), ("small", 512)):
        (oige / "scale" / f"{name}.yaml").write_text(f"# @package _global_\nnum_envs: {count}")
    if "hydra/launcher=joblib" in swept:
        pytest.importorskip("hydra_plugins.hydra_joblib_launcher")
    done = train("--multirun", *swept, "+advisor=on", "advisor.gpu=4GiB", JOBLIB=1)
    assert (done.returncode, counts(done)) == (1, [512])
    assert "the sweep varies the env count" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_each_task_of_a_sweep_may_have_its_own_count_capped(train, oige):
    (oige / "task" / "Large.yaml").write_text("defaults: [FrankaCabinet, _self_]\nenv: {numEnvs: 65536}")
    done = train("--multirun", "task=Large,FrankaCabinet", "~train", "+advisor=on", "advisor.gpu=6GiB")
    assert (done.returncode, len(done.seen)) == (0, 2) and max(counts(done)) < 65536


@pytest.mark.slow
def test_a_count_that_all_jobs_share_is_capped(train):
    done = train("--multirun", "num_envs=65536", "+seed=1,65536", "+advisor=on", "advisor.gpu=4GiB")
    assert (done.returncode, len(done.seen), len(set(counts(done)))) == (0, 2, 1) and counts(done)[0] < 65536


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "gib"),
    [
        (["+seed=1,2,3", "hydra.launcher.n_jobs=2"], 12),
        (["+seed=1,2", "hydra.launcher.n_jobs=8", "advisor.gpu=RTX 4090"], 12),
        (["+seed=1,2", "hydra.launcher.n_jobs=2", "advisor.gpu=10GiB"], 10),
        (["device_id=0,1", "hydra.launcher.n_jobs=2"], 24),
        (["+seed=1,2", "hydra.launcher.n_jobs=1"], 24),
    ],
)
def test_jobs_side_by_side_each_plan_for_their_share(train, machine, reports, words, gib):
    pytest.importorskip("hydra_plugins.hydra_joblib_launcher")
    machine(card(24576), card(24576))
    train("--multirun", "hydra/launcher=joblib", "num_envs=262144", "+advisor=on", *words, JOBLIB=1)
    assert len(reports()) >= 2
    for report in reports():
        assert 0.8 * gib < report["memory"]["planned"]["total_device"] / 2**30 < gib
