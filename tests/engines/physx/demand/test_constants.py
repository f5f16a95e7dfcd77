"""The numbers of the demand and memory models have names, and a home that says what kind each is."""

import ast

import pytest

from simadvisor.support.paths import PACKAGE

PHYSX = PACKAGE / "engines/physx"
HOMES = [path for path in PHYSX.rglob("constants/*.py") if path.stem != "__init__"]
CODE = [path for path in (PHYSX / "memory.py", *sorted(PHYSX.glob("demand/**/*.py"))) if path not in HOMES]


def bare_numbers(source):
    """Returns the line and value of each number that is not plainly maths.

    Plain maths is 0 and 1; 2, 3 and 0.5 within a formula; the 4 in the shape of a pose; and a constant of the module
    whose comment starts with "Maths:". A model number that happens to be one of those passes, so review still counts.
    """
    tree, lines = ast.parse(source), source.splitlines()
    assignments = [node for node in tree.body if isinstance(node, (ast.Assign, ast.AnnAssign))]
    declared = {node for one in assignments if "# Maths:" in lines[one.end_lineno - 1] for node in ast.walk(one)}
    named = {one.value for one in assignments}
    shapes = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and makes_an_array(node)]
    in_shapes = {node for call in shapes for argument in call.args for node in ast.walk(argument)}

    def is_maths(node):
        size = abs(node.value)
        return size in (0, 1) or (size in (2, 3, 0.5) and node not in named) or (size == 4 and node in in_shapes)

    numbers = [one for one in ast.walk(tree) if isinstance(one, ast.Constant) and is_number(one.value)]
    return [(node.lineno, node.value) for node in numbers if node not in declared and not is_maths(node)]


def makes_an_array(call):
    return getattr(call.func, "attr", None) in ("eye", "reshape", "zeros")


def is_number(value):
    return type(value) in (int, float, complex)


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_no_model_number_is_bare():
    found = [
        f"{path.relative_to(PACKAGE)}:{line}: {value}"
        for path in CODE
        for line, value in bare_numbers(path.read_text(encoding="utf-8"))
    ]
    assert found == [], "Name these in constants/ by their kind, or in physx/ if they are facts of the engine."


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("near = gap < 0.7 * size", [0.7]),
        ("def f(x, floor=1e-12): return x", [1e-12]),
        ("_BEAM = 32", [32]),
        ("_BIASED = 2  # Triangles.", [2]),
        ("blocks = 4 * size", [4]),
        ("rows = np.zeros((96, 3))", [96]),
        ("middle = (low + high) / 2", []),
        ("poses = np.zeros((count, 4, 4))", []),
        ("TWIST = 6  # Maths: a turn and a velocity.", []),
    ],
)
def test_a_bare_number_is_told_from_maths(source, values):
    assert [value for _, value in bare_numbers(source)] == values


def test_each_home_is_one_of_the_kinds_that_the_manual_lists():
    assert {path.stem for path in HOMES} == {"fitted", "chosen", "budgets", "tolerances"}


@pytest.mark.slow
def test_every_named_number_is_used():
    defined = {node.targets[0].id for path in HOMES for node in parsed(path).body if isinstance(node, ast.Assign)}
    used = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(parsed(path)):
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                used.add(node.id if isinstance(node, ast.Name) else node.attr)
    assert defined - used == set()
