"""An origin is right if the edit that it describes, run by Python, changes that value of that config and no other."""

import textwrap

import pytest

from simadvisor.changes.patch.python_config import with_value
from simadvisor.config.python import classes

BASE = """\
class Base:
    class env:
        count = 1
    class sim:
        dt = 2
        class physx:
            pairs = 2**23  # é
            threads = 4
"""


@pytest.mark.parametrize(
    ("own", "inherited", "holder"),
    [
        ("class Own(Base):\n    name = 'a'\n", True, "Own"),
        ("class Own(Base):\n\tclass sim(Base.sim):\n\t\tdt = 2\n\tname = 'a'\n", True, "Own.sim"),
        ("class Mixin: pass\nclass Own(Mixin, Base):\n  name = 'a'\n", True, "Own"),
        ("class Own(Base):\n class sim(Base.sim):\n  class physx(Base.sim.physx):\n   pass\n", True, "Own.sim.physx"),
        (
            "class Own(Base):\n class sim(Base.sim):\n  class physx:\n   threads = 4; pairs = 1\n",
            False,
            "Own.sim.physx",
        ),
        (
            "class Own(Base):\n class sim(Base.sim):\n  class physx(Base.sim.physx): pass\nOwn.sim.physx.pairs = 1\n",
            False,
            "",
        ),
    ],
)
def test_the_edit_changes_one_value(read, own, inherited, holder):
    source = BASE + textwrap.dedent(own)
    _, module = read(source)
    origin = classes.origin(module.names["Own"], "sim.physx.pairs")
    assert (origin.inherited, origin.holder, origin.file.name) == (inherited, holder, "main.py")
    real = {}
    exec(with_value(source, origin, 77, "max"), real)
    sim = real["Own"].sim
    assert (sim.physx.pairs, sim.physx.threads, sim.dt, real["Base"].sim.physx.pairs) == (77, 4, 2, 2**23)


def test_an_inherited_value_points_to_its_assignment_in_another_file(read):
    _, module = read("import base as b\nclass Own(b.Base):\n    name = 'a'", {"base.py": BASE})
    origin = classes.origin(module.names["Own"], "env.count")
    assert (origin.assignment.file.name, origin.assignment.line, origin.assignment.column) == ("base.py", 3, 16)
    assert origin.lines(5) == ["    class env(b.Base.env):", "        count = 5"]
