"""Small scenes whose true counts can be worked out by hand."""

import pytest

from simadvisor import physx
from simadvisor.cooking.cook import cook
from simadvisor.demand.estimate import Estimate
from simadvisor.demand.law import Demand
from simadvisor.scene.build import build
from simadvisor.spec import ActorSpec, Layout, Primitive, SceneSpec

GROUND = ActorSpec("ground", primitive=Primitive("plane"), shared=True)


@pytest.fixture(scope="session")
def solid():
    """Makes an actor of one primitive, 0.1 m a side unless said."""

    def make(kind="box", at=None, size=(0.1, 0.1, 0.1), name=None, **settings):
        return ActorSpec(name or f"{kind}{at}", primitive=Primitive(kind, size), position=at, **settings)

    return make


@pytest.fixture(scope="session")
def demand_of():
    """Returns the demand of some actors, on a ground plane unless said."""

    def make(*actors, ground=GROUND, engine=physx.MEASURED, offset=None, complete=True, **layout):
        actors = (*actors, ground) if ground else actors
        scene = build(SceneSpec(actors, layout=Layout(**layout), contact_offset=offset, complete=complete))
        return Demand(Estimate(scene, cook(scene.model, engine)).figures, engine)

    return make


@pytest.fixture(scope="session")
def chain(tmp_path_factory):
    """Makes a robot of spheres in a row along X, whose joints turn about that row and so never move them."""

    def make(links=3, pitch=0.08, radius=0.05, **settings):
        body = f'<collision><geometry><sphere radius="{radius}"/></geometry></collision>'
        parts = [f'<link name="l{i}">{body}</link>' for i in range(links)]
        parts += [
            f'<joint name="j{i}" type="revolute"><parent link="l{i - 1}"/><child link="l{i}"/>'
            f'<origin xyz="{pitch} 0 0"/><axis xyz="1 0 0"/><limit lower="-0.01" upper="0.01" effort="5"/></joint>'
            for i in range(1, links)
        ]
        path = tmp_path_factory.mktemp("chain") / "chain.urdf"
        path.write_text(f'<robot name="chain">{"".join(parts)}</robot>')
        return ActorSpec(settings.pop("name", "chain"), str(path), **settings)

    return make
