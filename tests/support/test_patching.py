import copy
import importlib
import sys
from importlib.machinery import SourceFileLoader
from types import SimpleNamespace

import wrapt

from simadvisor.support import patching


def test_a_module_is_patched_when_its_host_imports_it_and_no_sooner(tmp_path, monkeypatch):
    (tmp_path / "some_host.py").write_text("def answer():\n    return 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    patching.when_imported("some_host", lambda module: patching.wrap(module, "answer", lambda old: old() + 1))
    assert "some_host" not in sys.modules
    assert importlib.util.find_spec("some_host").origin == str(tmp_path / "some_host.py")
    module = importlib.import_module("some_host")
    del sys.modules["some_host"]
    assert module.answer() == 2
    if not wrapt.__version__.startswith("1.14."):  # That release leaves its own loader in place.
        assert type(module.__loader__) is type(module.__spec__.loader) is SourceFileLoader


def test_a_method_is_wrapped_once_and_a_class_method_stays_one():
    class Base:
        @classmethod
        def name(cls):
            return cls.__name__

        def add(self, value, original=0):
            return value + original

    class Derived(Base):
        pass

    for _ in range(2):
        for method in ("name", "add"):
            patching.wrap(Base, method, lambda old, /, *args, **kwargs: 2 * old(*args, **kwargs))
    assert (Derived.name(), Base().name(), Derived().add(1, original=2)) == ("DerivedDerived", "BaseBase", 6)


def test_the_host_can_still_copy_an_object_that_was_patched():
    task = SimpleNamespace(step=lambda: 1)
    patching.wrap(task, "step", lambda old: old() + 1)
    assert copy.deepcopy(task).step() == 2
