"""Real launchers, on this machine alone: torchrun, and Hydra's for submitit and Ray."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile

import pytest
from hydra_apps import APPS
from machines import card

TOO_MANY = "num_envs=32768"


def counts(folder):
    """Returns the env count that each process's task function was given."""
    return sorted(json.loads(file.read_text())["task"]["env"]["numEnvs"] for file in folder.iterdir())


@pytest.fixture
def seen(tmp_path, monkeypatch):
    (tmp_path / "seen").mkdir()
    monkeypatch.setenv("SEEN_IN", str(tmp_path / "seen"))
    return tmp_path / "seen"


@pytest.fixture
def submitit():
    pytest.importorskip("hydra_plugins.hydra_submitit_launcher")
    return ["hydra/launcher=submitit_local"]


@pytest.fixture
def ray(monkeypatch):
    """Keeps Ray on the loopback address. With no cluster file in its home it would ask which cloud it is on."""
    pytest.importorskip("hydra_plugins.hydra_ray_launcher")
    with tempfile.TemporaryDirectory(prefix="ray") as home:  # Its sockets need a short path.
        with open(os.path.join(home, "ray_bootstrap_config.yaml"), "w") as file:
            file.write("{}\n")
        patient = {"RAY_raylet_start_wait_time_s": "300"}  # For a busy machine.
        variables = {"HOME": home, "RAY_TMPDIR": home, "RAY_USAGE_STATS_ENABLED": "0"}
        for name, value in {**variables, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", **patient}.items():
            monkeypatch.setenv(name, value)
        init = "address:local,num_cpus:1,num_gpus:0,include_dashboard:false,resources:{TPU:0}"
        init += ",object_store_memory:80000000"
        yield ["hydra/launcher=ray", f"++hydra.launcher.ray.init={{{init}}}"]


@pytest.mark.slow
@pytest.mark.parametrize("own_gpu", [False, True])
def test_torchruns_ranks_agree_with_unlike_gpus_and_caches(lab_python, machine, oige, cwd, seen, reports, own_gpu):
    machine(card(24576), card(6144), card(6140))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    each = 'export SIMADVISOR_CACHE="$PWD/cache$RANK"; ' + "export CUDA_VISIBLE_DEVICES=$LOCAL_RANK; " * own_gpu
    script = [sys.executable, APPS / "gym_train.py", TOO_MANY, "multi_gpu=True", "+advisor=on"]
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=3", "--master-addr=127.0.0.1", f"--master-port={port}"]
    command = [lab_python, *torchrun, "--no-python", "sh", "-c", each + 'exec "$@"', "sh", *script]
    subprocess.run(command, cwd=cwd, env={**os.environ, "CFG": str(oige)}, check=True, timeout=900)
    (report,) = (json.loads(file.read_text()) for file in cwd.glob("simadvisor/*.json"))
    assert counts(seen) == [report["num_envs"]["planned"]] * 3 and counts(seen)[0] < 32768


@pytest.mark.slow
def test_sruns_ranks_with_one_visible_gpu_each_are_capped_alike(train, machine, seen, reports):
    for rank in (0, 1):
        machine(card(6144), card(24576), CUDA_VISIBLE_DEVICES=rank, SLURM_PROCID=rank, SLURM_NTASKS=2)
        train(TOO_MANY, "multi_gpu=True", "+advisor=on", LOCAL_RANK=rank)
    (report,) = reports()
    assert counts(seen) == [report["num_envs"]["planned"]] * 2 and counts(seen)[0] < 32768


@pytest.mark.slow
def test_submitits_tasks_are_ranks(train, machine, submitit, seen, reports):
    machine(card(24576), card(6144))
    two = ("hydra.launcher.tasks_per_node=2", "hydra.launcher.gpus_per_node=2")
    done = train("--multirun", *submitit, *two, TOO_MANY, "+advisor=on")
    (report,) = reports()
    assert done.returncode == 0 and "never tried" not in done.stderr
    assert counts(seen) == [report["num_envs"]["planned"]] * 2 and counts(seen)[0] < 32768


@pytest.mark.slow
@pytest.mark.parametrize("launcher", ["submitit", "ray"])
def test_each_job_is_advised_and_a_stop_ends_in_its_status(train, request, seen, cwd, launcher):
    sweep = (TOO_MANY, "+advisor=on", "advisor.gpu=6GiB", "advisor.mode=strict,apply")
    done = train("--multirun", *request.getfixturevalue(launcher), *sweep)
    logs = done.stderr + "".join(file.read_text() for file in cwd.rglob("*.err"))
    assert done.returncode == 1 and "Traceback" not in logs
    assert "stopped job 0 (" in done.stderr and "stopped job 1" not in done.stderr
    assert len(counts(seen)) == 1 and counts(seen)[0] < 32768


@pytest.mark.slow
def test_a_stop_does_not_end_the_jobs_that_joblib_runs_beside_it(train, seen):
    pytest.importorskip("hydra_plugins.hydra_joblib_launcher")
    joblib = ("hydra/launcher=joblib", "hydra.launcher.n_jobs=2")
    done = train("--multirun", *joblib, TOO_MANY, "+advisor=on", "advisor.mode=strict,apply,report", JOBLIB=1)
    assert (done.returncode, len(counts(seen))) == (1, 2) and "stopped job 0 (" in done.stderr


@pytest.mark.slow
def test_an_unadvised_job_gives_the_sweep_status_2(train, submitit):
    done = train("--multirun", *submitit, "+advisor=on", "advisor.gpu=Voodoo", "advisor.fail_on=[unadvised]")
    assert done.returncode == 2 and "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_later_stop_of_ours_fails_the_job_and_the_apps_own_exit_is_left_alone(train_built):
    from simadvisor.plugin.sweep import JobStopped, _Task

    job = train_built(guard="stop")
    with pytest.raises(JobStopped, match="3"):
        _Task(lambda config: job.steps(200, contacts=10**9))(None)
    with pytest.raises(SystemExit):
        _Task(sys.exit)(4)


@pytest.mark.slow
@pytest.mark.parametrize("launcher", ["submitit", "ray"])
def test_jobs_that_run_at_once_share_the_gpu(train, request, machine, reports, launcher):
    machine(card(24576))
    halves = ["+hydra.launcher.ray.remote.num_cpus=0.5"] * (launcher == "ray")
    words = (*request.getfixturevalue(launcher), *halves, "+seed=1,2", TOO_MANY)
    assert train("--multirun", *words, "+advisor=on", "advisor.gpu=RTX 4090").returncode == 0
    assert [round(report["gpu"]["total"] / 2**30) for report in reports()] == [12, 12]


@pytest.mark.slow
@pytest.mark.parametrize("lack", ["advisor.gpu=Voodoo", "+advisor.assets.franka=gone.urdf", "advisor.scene=scene.yaml"])
def test_a_rank_that_plans_without_what_others_may_have_stops(train, cwd, lack):
    (cwd / "scene.yaml").write_text("simadvisor_scene: 1\nactors: {robot: {file: gone.urdf}}")
    words = (TOO_MANY, "+advisor=on", lack)
    done = train(*words, RANK=1, WORLD_SIZE=2)
    assert (done.returncode, done.seen) == (2, []) and "stopping rank 1" in done.stderr
    assert ("cannot read the file of `robot`" in done.stderr) == ("scene" in lack)
    assert train(*words, "advisor.cap=false", RANK=1, WORLD_SIZE=2).returncode == 0
    assert train(*words, SLURM_PROCID=0, SLURM_NTASKS=4).returncode == 0, "a batch script is no rank"


JOINING = """
import os, hydra
if os.environ["JOINS"] != "late":
    import torch.distributed

@hydra.main(config_path=".", config_name="scene", version_base=None)
def main(cfg):
    if os.environ["JOINS"] != "never":
        from torch.distributed import barrier, init_process_group
        init_process_group("gloo")
        barrier()
    os.write(1, f"TRAINS {cfg.num_envs}\\n".encode())

os.chdir(os.environ["RANK"])
main()
"""


@pytest.fixture
def two_ranks(lab_python, repo, cwd):
    """Returns a script's arguments and a free port. Only the ranks that are `readers` have the robot's file."""

    def prepare(readers):
        (cwd / "train.py").write_text(JOINING)
        (cwd / "scene.yaml").write_text("simadvisor_scene: 1\nnum_envs: 65536\nactors: {robot: {file: hand/hand.urdf}}")
        for rank in "01":
            (cwd / rank / "assets").mkdir(parents=True)
        for rank in readers:
            shutil.copytree(repo / "assets" / "samples" / "hand", cwd / rank / "assets" / "hand")
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            return [cwd / "train.py", "+advisor=on", "advisor.asset_root=assets"], free.getsockname()[1]

    return prepare


@pytest.mark.slow
@pytest.mark.parametrize(("readers", "joins"), [("0", "yes"), ("1", "never"), ("01", "late"), ("", "yes")])
def test_torchruns_ranks_train_together_only_if_their_counts_agree(lab_python, two_ranks, cwd, readers, joins):
    script, port = two_ranks(readers)
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    variables = {**os.environ, "GLOO_SOCKET_IFNAME": "lo", "JOINS": joins}
    command = [lab_python, *torchrun, *script, "advisor.gpu=6GiB"]
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=900)
    trained = [int(line[7:]) for line in done.stdout.splitlines() if line.startswith("TRAINS ")]
    if len(readers) == 1:
        assert done.returncode and len(trained) <= (joins == "never") and "and another rank has" in done.stderr
    else:
        assert (done.returncode, len(trained), len(set(trained))) == (0, 2, 1), done.stderr[-3000:]
        assert (trained[0] < 65536) == bool(readers) and "could not be compared" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("readers", "joins", "cause"), [("01", "late", "another rank has"), ("0", "never", "cannot read")]
)
def test_ranks_that_were_started_by_hand_stop_too(lab_python, two_ranks, cwd, readers, joins, cause):
    script, port = two_ranks(readers)
    shared = {"WORLD_SIZE": "2", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port), "GLOO_SOCKET_IFNAME": "lo"}
    ranks = [
        subprocess.Popen(
            [lab_python, *script, f"advisor.gpu={size}GiB"],
            cwd=cwd,
            env={**os.environ, **shared, "RANK": rank, "JOINS": joins},
            stderr=subprocess.PIPE,
            text=True,
        )
        for rank, size in (("0", 6), ("1", 4))
    ]
    said = "".join(one.communicate(timeout=900)[1] for one in ranks)
    assert 2 in [one.returncode for one in ranks] and cause in said
