import json

import pytest


@pytest.mark.slow
def test_the_fixed_task_is_what_check_then_sees(cli, tmp_path):
    done = cli(
        "fix",
        "decomposed_arm",
        "--gpu",
        "8GiB",
        "--change",
        "fewer-hulls",
        "-o",
        "out",
        "--format",
        "json",
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stderr
    data = json.loads(done.stdout)
    written = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert {tmp_path / name for name in data["files"]} == written
    seen = json.loads(cli("check", *data["check"], "--format", "json", cwd=tmp_path).stdout)["num_envs"]
    assert seen["max_planned"] == data["after"]["max_planned"] > 1.2 * data["before"]["max_planned"]
