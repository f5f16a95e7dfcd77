import io
import json

import pytest

from simadvisor.runtime.diagnose import diagnose, render
from simadvisor.runtime.diagnose.lines import quotable

OVERFLOW = "PhysX error: Patch buffer overflow detected, please increase its size to at least 200000 in the scene desc!"
CRASH = "[Error] [omni.physx.plugin] PhysX error: unknown\n"


@pytest.mark.parametrize(
    "log",
    [
        f"{CRASH}run.sh: line 3: 77 Segmentation fault (core dumped) python train.py hunter2 -t hunter2",
        f"{CRASH}Command '['python', 'train.py', 'hunter2']' died with <Signals.SIGSEGV: 11>. Segmentation fault",
        f"[train.py --token hunter2 +note='a hunter2' tags=[a, hunter2] pin=1234hunter2] {OVERFLOW}",
        f"['--token', 'hunter2', '+key=hunter2'] postgres://u:hunter2@h/db {OVERFLOW}",
        f'{{"key": "hunter2", "header": "Bearer hunter2", "message": "{OVERFLOW}"}}',
        f"/home/hunter2/task/env.py:3: C:\\Users\\hunter2\\a.py {OVERFLOW}",
        f"Learning iteration 3/100 run=hunter2\n{OVERFLOW}",
        f"Learning iteration 3/100 api_key: hunter2\n{OVERFLOW}",
        f"{'--token hunter2 ' * 99}{OVERFLOW}",
    ],
)
def test_no_argument_or_setting_of_a_log_is_repeated(log):
    found = diagnose(io.BytesIO(f"{log}\n".encode()))
    assert found.faults[0].evidence
    assert "hunter2" not in render.to_text(found) + json.dumps(render.to_json(found))


@pytest.mark.parametrize(
    "line",
    [OVERFLOW, "Epoch 3: 10% [00:01<00:10, 3it/s, loss=-0.25, lr=1e-4]", "train.py - ERROR - Result = 2, code=700"],
)
def test_words_and_figures_stay(line):
    assert quotable(line) == line
