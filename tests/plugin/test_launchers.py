"""Real launchers, on this machine alone: torchrun, and Hydra's for submitit and Ray."""

import json
import os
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
def test_an_unadvised_job_gives_the_sweep_status_2(train, submitit):
    done = train("--multirun", *submitit, "+advisor=on", "advisor.gpu=Voodoo", "advisor.fail_on=[unadvised]")
    assert done.returncode == 2 and "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_later_stop_of_ours_fails_the_job_and_the_apps_own_exit_is_left_alone(train_built):
    from simadvisor.plugin.launchers import JobStopped, _Task

    job = train_built(guard="stop")
    with pytest.raises(JobStopped, match="3"):
        _Task(lambda config: job.steps(200, contacts=10**9))(None)
    with pytest.raises(SystemExit):
        _Task(sys.exit)(4)
