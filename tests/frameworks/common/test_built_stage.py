import pytest
from built_runs import ENV, stage_of_blocks

from simadvisor.frameworks.hook import BuiltStage
from simadvisor.scene.built import Envs
from simadvisor.scene.spec import Layout, SceneSpec

pytest.importorskip("pxr")

from pxr import Sdf, UsdPhysics

from simadvisor.frameworks.common import built_stage


def test_a_prim_that_another_env_lends_is_not_kept_apart_by_that_envs_group():
    usd, other = stage_of_blocks(2), "/World/envs/env_1"
    layer = usd.GetRootLayer()
    Sdf.CopySpec(layer, f"{ENV}/Block1", layer, f"{other}/Block1")
    scene = UsdPhysics.Scene.Define(usd, "/physicsScene").GetPrim()
    scene.CreateAttribute("physxScene:invertCollisionGroupFilter", Sdf.ValueTypeNames.Bool).Set(True)
    for number, env in enumerate((ENV, other)):
        group = UsdPhysics.CollisionGroup.Define(usd, f"/World/collisions/group{number}")
        group.GetCollidersCollectionAPI().CreateIncludesRel().AddTarget(env)
        group.CreateFilteredGroupsRel().AddTarget(group.GetPath())
    envs = Envs((ENV, other), {(f"{ENV}/Block0", f"{other}/Block1"): 1.0}, Layout())
    (kind,), _ = built_stage.read_built(
        BuiltStage(usd, built_stage.scope_of(usd, {0: ENV, 1: other}), envs), SceneSpec()
    )
    assert len(kind.scene.model.shapes) == 3
    assert kind.scene.model.filters == ()
