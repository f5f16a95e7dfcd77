"""The manual's pre-commit config, under real pre-commit. It installs the hook from the checkout's last commit."""

import os
import re
import subprocess
import sys

import pytest
import yaml


@pytest.mark.slow
def test_the_hook_passes_a_healthy_task_and_fails_a_mistyped_path(repo, tmp_path):
    pytest.importorskip("pre_commit")
    if not (repo / ".git").exists():
        pytest.skip("needs a git checkout")
    project = tmp_path / "project"
    project.mkdir()
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}

    def call(*words, cwd=project):
        variables = {**env, "PRE_COMMIT_HOME": str(tmp_path / "home")}
        return subprocess.run(words, cwd=cwd, env=variables, capture_output=True, text=True, timeout=900)

    def commit_with(robot):
        actors = {"ground": {"shape": "plane"}, "robot": {"file": robot}}
        (project / "my_task.yaml").write_text(yaml.safe_dump({"simadvisor_scene": 1, "num_envs": 4, "actors": actors}))
        call("git", "add", ".")
        return call(sys.executable, "-m", "pre_commit", "run")

    config = yaml.safe_load(re.search(r"```yaml\n(repos:.*?)```", (repo / "docs/check.md").read_text("utf-8"), re.S)[1])
    config["repos"][0].update(repo=str(repo), rev=call("git", "rev-parse", "HEAD", cwd=repo).stdout.strip())
    (project / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    body = 'def Cube "Body" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {\n double size = 0.1\n}'
    (project / "robot.usda").write_text(f"#usda 1.0\n(\nmetersPerUnit = 1\n)\n{body}\n")
    call("git", "init")

    healthy, mistyped = commit_with("robot.usda"), commit_with("robto.usda")
    assert healthy.returncode == 0 and "Passed" in healthy.stdout, healthy.stdout
    assert mistyped.returncode == 1 and "`fail_on` has `guess`" in mistyped.stdout, mistyped.stdout
