"""Holds the engine's stand-in, and the names that we use, against the real `omni.physx` wheel."""

import ast
import inspect

import pytest
from kit_host import engine

from simadvisor.engines import physx
from simadvisor.engines.physx import kit as live_kit
from simadvisor.engines.physx.buffers import usd_attribute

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
