"""The reader against Python itself, and on source that would do harm if it were run."""

import textwrap

import pytest

from simadvisor.config.python import TooLongError, Unknown, classes
from simadvisor.errors import AdvisorError

PROGRAMS = [
    "x = [2**23, 7 // 2, -7 % 3, 1 << 4, 3 / 2, -(1 + 2) * 3, int(15 * 47.0), round(2.567, 2), max(1, 2), abs(-1)]",
    "a = 'go'; x = [f'{a}_{2:02d}_{0.5!r}', '{}/{n}'.format(a, n=1), '%s-%.1f' % (a, 2), '_'.join(a.upper()), a[::-1]]",
    "import os.path as osp, math\nx = [osp.join(osp.dirname('/a/b'), 'c'), math.radians(180), math.pi / 2]",
    "import numpy as np\nx = (np.array([1, 2]) * 2 - [1, 1]).tolist() + [float(np.deg2rad(90))]",
    "from pathlib import Path\nx = str(Path('/a/b/c.py').parents[1] / 'd')",
    "x = {f'{side}_{i}': i for side in 'lr' for i in range(3) if i != 1}",
    "a = dict(p=1); a.update(q=2); del a['p']; x = {**a, 'r': a.get('s', 3), 'in': 'q' in a, **dict.fromkeys('uv', 0)}",
    "a, (b, c) = 1, [2, 3]; d = [a]; e = d; d += [b]; d.append(c); x = [e, [*zip(d, 'ab')][1][1], 1 < b <= 2 < c]",
    "x = [0 or 5, 0 and 5, not [], None is None, 3 if '' else 4, any([0, 1]), all([1, 0])]",
    "def f(a, b=2, *rest, c=3, **more):\n return [a, b, list(rest), c, more]\nx = [f(1), f(1, 4, 5, c=6, d=7)]",
    "def f(n):\n def g():\n  nonlocal n\n  n += 1\n g()\n return lambda: n\nx = f(1)()",
    "x = 0\nfor i in range(9):\n if i == 1: continue\n if i == 4: break\n x += i\nwhile x < 20: x *= 2",
    "try:\n x = {}['a']\nexcept KeyError:\n x = 1\nfinally:\n x += 1",
    "n = 1\nclass A:\n n = 2\n class B:\n  m = n\n k = n\nx = [A.B.m, A.k]",
    "class A: v = 1\nclass B(A): v = 2\ndel B.v\nx = B.v",
    "n = 1\nglobals()['n'] = 2\nclass A:\n v = 1\n locals().update(v=3)\nx = [n, A.v]",
    "def add(v):\n def f(c):\n  c.v += v\n  return c\n return f\n@add('b')\n@add('a')\nclass A: v = ''\nx = A.v",
    "x = 0\nfor i in [1, 2]:\n try: continue\n finally: x += i",
    "x = [len({1, 1, 2}), len({i % 2 for i in range(4)}), f'{\"é\"!a}']",
    "import numpy as np\na = [1]; b = a; a *= 2; c = np.array([1, 2]); d = c; c += 1; x = [b, d.tolist()]",
    "import numpy as np\nx = [np.array([1.5], dtype=t).tolist() + np.array([2.5]).astype(t).tolist()\n"
    "for t in (int, np.int32, 'int64', np.float32)]",
    "from dataclasses import dataclass\n@dataclass\nclass A:\n v: int = 1\n@dataclass\nclass B(A):\n w: int = 2\n"
    "x = [B(5).v, B(5).w, B(5, 6).w]",
    "class A:\n @property\n def v(self): return self.w\n @v.setter\n def v(self, n): self.w = 2 * n\n"
    "a = A(); a.v = 3; x = [a.v, a.w]",
    "class A: v = 1\nclass B(A): pass\nclass C(A): v = 2\nclass D(B, C): pass\nx = D.v",
    """
    class A:
        def __init__(self, v): self.v = v
        @property
        def twice(self): return 2 * self.v
        @classmethod
        def make(cls): return cls(3)
    class B(A):
        def __init__(self, v): super().__init__(v + 1)
    b = B.make()
    x = [b.twice, isinstance(b, A), hasattr(b, 'w'), getattr(b, 'w', 5), isinstance(b.v, (str, int))]
    """,
    """
    from dataclasses import dataclass, field
    @dataclass
    class A:
        v: int = 1
        w: list = field(default_factory=lambda: [2])
        def __post_init__(self): self.v *= 10
    a = A(v=4)
    x = [a.v, a.w]
    """,
]


def x_of(read, *args, **options):
    reader, module = read(*args, **options)
    return classes.to_data(reader, reader.attribute(module, "x"))


@pytest.mark.parametrize("source", PROGRAMS)
def test_it_agrees_with_python(read, source):
    real = {}
    exec(textwrap.dedent(source), real)
    assert x_of(read, source) == real["x"]


@pytest.mark.parametrize("eager", [False, True])
def test_imports_of_every_form_are_followed(read, eager):
    files = {
        "pkg/__init__.py": "TOP = 1\nfrom .sub.deep import *",
        "pkg/sub/deep.py": "from .. import TOP\nfrom ..math import B as C\nimport math\nA = TOP + C + math.floor(1.5)",
        "pkg/math.py": "import pkg\nB = 10 * pkg.TOP",
    }
    source = """
        import importlib, pkg.sub.deep
        from pkg import A
        x = [A, pkg.sub.deep.C, importlib.import_module('pkg.math').B]
    """
    assert x_of(read, source, files, eager=eager) == [12, 10, 10]


def test_an_unknown_value_names_its_cause_and_spares_the_rest(read):
    reader, module = read("import yaml\nknown = 1\nx = 2 * yaml.safe_load('3')\nafter = known + 1")
    assert reader.explain(module.names["x"]) == "the result of `yaml.safe_load` (main.py:3)"
    assert module.names["after"] == 2


@pytest.mark.parametrize(
    ("body", "options"),
    [
        ("x = 1\nif u: x = 2", {1, 2}),
        ("def f():\n if u: return 1\n return 2\nx = f()", {1, 2}),
        ("class A: v = 1\na = A()\nif u: a.v = 2\nx = a.v", {1, 2}),
        ("class A: v = 1\nclass B(A):\n if u: v = 2\nx = B.v", {1, 2}),
        ("d = {'k': 1}\nfor _ in u: d['k'] = 2\nx = d['k']", {1, 2}),
        ("x = [1, 2][u] * 10", {10, 20}),
        ("x = 0\nfor _ in u: x += 1", None),
        ("a = [1]\nif u: a.append(2)\nx = len(a)", None),
        ("d = {'k': 1}\nd.update(u)\nx = d['k']", None),
        ("x = 1\nexec('x = %d' % 2)", None),
        ("class A: v = 1\nclass B(A): v = 2\nif u: del B.v\nx = B.v", None),
        ("class A(u): pass\nx = A.v", None),
    ],
)
def test_what_rests_on_an_unknown_is_never_taken_for_known(read, body, options):
    x = x_of(read, f"from elsewhere import u\n{body}")
    assert isinstance(x, Unknown) and (options is None or set(x.options) == options)


def test_a_key_that_is_no_name_is_no_attribute(read):
    assert x_of(read, "class x:\n v = 1\n locals()[1] = 2") == {"v": 1}


def test_branches_that_agree_or_fail_leave_no_doubt(read):
    assert x_of(read, "from elsewhere import u\nx = 1\nif u:\n x = 2\n raise ValueError\nelif u.v:\n x = 1") == 1


def test_the_environment_is_given_and_never_read(read, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    source = "import os\nx = [os.getenv('SECRET'), os.environ.get('UNSET_HERE', 'a'), os.environ['GIVEN']]"
    secret, *others = x_of(read, source, variables={"GIVEN": "b"})
    assert isinstance(secret, Unknown) and others == ["a", "b"]


def test_nothing_is_run(read, tmp_path):
    mark = tmp_path / "ran"
    source = f"""
        import os, subprocess, pathlib
        open({str(mark)!r}, 'w').close()
        pathlib.Path({str(mark)!r}).touch()
        os.mkdir({str(mark)!r})
        exec("open({str(mark)!r}, 'w')")
        x = ['{{0.__class__}}'.format(1), ().__class__.__base__, __import__('os'), os.listdir('/')]
    """
    assert all(isinstance(one, Unknown) for one in x_of(read, source)) and not mark.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "x = 9**9**9",
        "x = 1 << 10**12",
        "x = 'a' * 10**12",
        "x = [0] * 10**12",
        "x = list(range(10**12))",
        "x = f'{1:999999999999}'",
        "x = '%999999999999d' % 1",
        "x = round(1, -10**9) + 2**999",
        "x = 'ab'\nfor _ in range(99): x = x + x",
        "x = 'a' * 9999\nx = x.replace('a', x)",
        "a = [1]\nfor _ in range(99): a = [a, a]\nx = str(a)",
        "a = ()\nfor _ in range(99): a = (a, a)\nx = {1: 2}[a]",
        "def f(): return f()\nx = f()",
        "x = 0\nwhile True: x += 1",
    ],
)
def test_a_huge_value_is_unknown(read, source):
    assert isinstance(x_of(read, source), Unknown)


@pytest.mark.parametrize(
    "source", ["def f(): return f() + f()\nf()", "a = []\na.append(a)\nimport copy\ncopy.deepcopy(a)"]
)
def test_endless_work_is_refused(read, monkeypatch, source):
    monkeypatch.setattr("simadvisor.config.python.limits.MAX_STEPS", 20_000)
    with pytest.raises(TooLongError):
        read(source)


def test_a_broken_file_matters_only_where_it_is_used(read):
    reader, module = read("from bad import y\nx = 1", {"bad.py": "def ("}, eager=True)
    assert module.names["x"] == 1 and "bad.py: line 1 is not valid Python" in reader.attribute(module, "y").cause
    with pytest.raises(AdvisorError, match="line 2 is not valid Python"):
        read("x = 1\n)")
