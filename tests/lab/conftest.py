"""Small configs in the shapes that Isaac Lab gives them."""

import pytest

from simadvisor.frameworks import Context, from_config

CAPACITIES = {
    "gpu_max_rigid_contact_count": 2**23,
    "gpu_max_rigid_patch_count": 5 * 2**15,
    "gpu_found_lost_pairs_capacity": 2**21,
    "gpu_found_lost_aggregate_pairs_capacity": 2**25,
    "gpu_total_aggregate_pairs_capacity": 2**21,
    "gpu_collision_stack_size": 2**26,
}


class Lab:
    """Builds trees and reads them."""

    capacities = CAPACITIES

    def spawn(self, func, **keys):
        return {"func": f"isaaclab.sim.spawners:spawn_{func}", **keys}

    def entity(self, spawn, kind="RigidObject", prim="{ENV_REGEX_NS}/Thing", **keys):
        return {"class_type": kind and f"isaaclab.assets:{kind}", "prim_path": prim, "spawn": spawn, **keys}

    def robot(self, path="walker.usd", **spawn):
        return self.entity(self.spawn("from_usd", usd_path=path, **spawn), "Articulation", "{ENV_REGEX_NS}/Robot")

    def physx(self, manager="isaaclab_physx.physics:PhysxManager", **values):
        return {"class_type": manager, **CAPACITIES, **values}

    def tree(self, generation=2, direct=False, env=None, **scene):
        sim = {"physics": self.physx()} if generation == 3 else {"physx": dict(CAPACITIES)}
        flags = {"replicate_physics": True, **({"filter_collisions": True} if generation > 1 else {})}
        kind = {"action_space": 8} if direct else {"actions": {}, "observations": {}}
        assets = {} if direct else {"robot": self.robot()}
        return {
            "env": {
                "sim": {"device": "cuda:0", "dt": 0.005, **sim},
                "scene": {"num_envs": 4096, "env_spacing": 3.0, **flags, **assets, **scene},
                "episode_length_s": 10.0,
                **kind,
                **(env or {}),
            },
            "agent": None,
        }

    def read(self, tree, **context):
        return from_config(tree, Context(**context))

    def actors(self, tree):
        return {actor.name: actor for actor in self.read(tree).scene.actors}

    def actor(self, entity, generation=2):
        return self.actors(self.tree(generation, thing=entity)).get("thing")


@pytest.fixture(scope="session")
def lab():
    return Lab()


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("ISAAC_PATH", "ISAACSIM_PATH", "LOCAL_RANK", "JAX_LOCAL_RANK", "HEADLESS", "LIVESTREAM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def dumps(shared):
    return shared / "upstream-configs" / "IsaacLab"


@pytest.fixture(scope="session")
def documented_scene(repo):
    """The example in the manual."""
    return (repo / "docs" / "scene-file.md").read_text().split("```yaml\n")[1].split("```")[0]
