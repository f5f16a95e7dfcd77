"""The package's shape. `lint-imports` checks the order of the stages, and this checks the files."""

import ast

import pytest

from simadvisor.support.paths import PACKAGE


@pytest.fixture(scope="module")
def modules():
    def name(path):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)

    return {name(path): ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}


def imported(tree, modules):
    """Yields the modules of ours that a file imports anywhere, in functions and for types too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            if node.module in modules:
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in modules else node.module for name in names)


def in_circles(imports):
    """Returns what is left once the files that lead into no circle are taken away."""
    while True:
        rest = {name: others for name, others in imports.items() if not others.isdisjoint(imports)}
        if len(rest) == len(imports):
            return sorted(rest)
        imports = rest


def test_no_files_import_one_another_in_a_circle(modules):
    imports = {name: set(imported(tree, modules)) for name, tree in modules.items()}
    assert in_circles(imports) == []
    imports["simadvisor.scene.assets.finder"].add("simadvisor.scene.assets.read")
    assert "simadvisor.scene.assets.finder" in in_circles(imports)


def test_only_the_entry_points_lie_loose():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__", "_version", "api", "errors"}


def test_the_tests_mirror_the_package(repo):
    def folders(root, pattern):
        return {path.parent.relative_to(root).as_posix() for path in root.rglob(pattern)}

    packages, tested = folders(PACKAGE, "__init__.py"), folders(repo / "tests", "test_*.py")
    assert tested - packages <= {"end_to_end", "released"}
    assert {name.split("/")[0] for name in packages} <= {name.split("/")[0] for name in tested}
