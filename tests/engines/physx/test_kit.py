"""Holds the engine's stand-in, and the names that we use, against the real `omni.physx` wheel."""

import ast
import inspect
import sys
from types import SimpleNamespace

import pytest
from kit_host import engine
from pxr import Usd

from simadvisor.engines import physx
from simadvisor.engines.physx import kit as live_kit
from simadvisor.engines.physx.buffers import usd_attribute
from simadvisor.runtime.guard import Guard

CLASSES = [one for name, one in inspect.getmembers(engine, inspect.isclass) if not name.startswith("_")]


@pytest.fixture(scope="module")
def extensions(kit):
    return kit / "sim" / "isaacsim" / "extscache"


@pytest.fixture(scope="module")
def stubs(extensions):
    """The members of each class in the bindings."""
    (file,) = extensions.glob("omni.physx-*/omni/physx/bindings/_physx.pyi")
    classes = [node for node in ast.parse(file.read_text()).body if isinstance(node, ast.ClassDef)]
    members = (ast.FunctionDef, ast.AnnAssign)
    return {
        one.name: {
            getattr(node, "name", None) or node.target.id: node for node in one.body if isinstance(node, members)
        }
        for one in classes
    }


@pytest.mark.parametrize("stand_in", CLASSES)
def test_the_stand_in_has_only_what_the_real_bindings_have(stubs, stand_in):
    for name, member in vars(stand_in).items():
        if not name.startswith("_"):
            real = stubs[stand_in.__name__][name]
            if inspect.isfunction(member):
                assert len(inspect.signature(member).parameters) == len(real.args.args), name


def test_each_field_that_is_read_is_the_need_of_the_attribute_that_is_written(stubs):
    assert live_kit.FIELDS.keys() == physx.BUFFERS.keys()
    for name, field in live_kit.FIELDS.items():
        description = ast.get_docstring(stubs["PhysicsSceneStats"][field])
        assert "needed" in description
        assert f"{usd_attribute(physx.BUFFERS[name].key)}" in description.split()


def test_errors_are_heard_as_the_wheels_own_code_hears_them(extensions):
    (file,) = extensions.glob("omni.physx.ui-*/omni/physxui/scripts/extension.py")
    source = file.read_text()
    for usage in (
        "get_physx_interface().get_error_event_stream()",
        "create_subscription_to_pop(",
        "payload['errorString']",
    ):
        assert usage in source


@pytest.fixture
def guarded(monkeypatch):
    """Gives the stand-in's scene, and a guard that hears it through a stream that never waits."""
    scene, listeners = engine._Scene(), []
    scene.errors = SimpleNamespace(
        create_subscription_to_pop=listeners.append,
        push=lambda kind, payload: listeners[0](SimpleNamespace(type=kind, payload=payload)),
        pump=lambda: None,
    )
    monkeypatch.setattr(engine, "SCENE", scene)
    monkeypatch.setitem(sys.modules, "omni.physx", SimpleNamespace(get_physx_interface=engine.PhysX))
    stage = Usd.Stage.CreateInMemory()
    return scene, Guard(live_kit.KitGauge(stage.DefinePrim("/physicsScene")), {})


@pytest.mark.parametrize("cause", ["memory", "particles", "cuda"])
@pytest.mark.parametrize("errors", [0, 999, 1001])
def test_an_abort_is_known_in_its_own_step(guarded, cause, errors):
    scene, guard = guarded
    scene.script = {"noise": {"1": errors}, "aborts": {"2": cause}}
    for aborted in (False, True):
        scene.step()
        guard.read(messages_only=True)
        assert guard.aborted is aborted


def test_an_abort_that_looks_like_the_limit_is_known_a_step_later(guarded):
    scene, guard = guarded
    scene.script = {"noise": {"1": 1000}, "aborts": {"1": "particles"}}
    for aborted in (False, True):
        scene.step()
        guard.read(messages_only=True)
        assert guard.aborted is aborted


def test_the_limit_is_no_abort_when_it_is_reached_again_after_a_restart(guarded):
    scene, guard = guarded
    scene.script = {"noise": {"1": 1001, "2": 1001}}
    for _ in range(2):
        scene.error_count = 0
        scene.step()
        guard.read(messages_only=True)
        assert (guard.failure, guard.source) == (None, None)
