import pytest
from sapien_answers import answer, at, env, ground, shape, thing

from simadvisor.frameworks.maniskill.scene import assemble
from simadvisor.scene.placing import lowest_point
from simadvisor.scene.spec import Layout


def kinds(*arguments):
    return assemble(answer(*arguments), Layout(), complete=True)


@pytest.mark.parametrize("in_every_env", [False, True])
def test_a_plane_is_shared_unless_other_envs_have_one_too(in_every_env):
    (kind,) = kinds(None, [env(thing("cube", shape()), ground(solid=in_every_env))])
    (plane,) = (one for one in kind.scene.model.shapes if one.kind == "plane")
    assert kind.scene.model.bodies[plane.body].shared != in_every_env
    assert plane.pose[:3, 2] == pytest.approx([0, 0, 1])


@pytest.mark.parametrize(
    ("a", "b", "collide"),
    [
        ((1, 1, 0, 0), (1, 1, 4, 0), True),
        ((1, 1, 6, 0), (1, 1, 4, 0), False),
        ((1, 1, 4, 1), (1, 1, 4, 2), True),
        ((1, 0, 0, 0), (0, 1, 0, 0), True),
        ((1, 1, 0, 0), (2, 2, 0, 0), False),
        ((1, 1, 0, 1 << 16), (1, 1, 0, 0), False),
    ],
)
def test_collision_groups_follow_sapiens_filter(a, b, collide):
    (kind,) = kinds(env(thing("a", shape(groups=a)), thing("b", shape(groups=b))), [])
    assert any(0 in first and 1 in second for first, second in kind.scene.model.filters) != collide


def test_other_envs_objects_stand_where_the_first_envs_was_reset():
    first = env(thing("object_0", shape(), pose=at(0.3, 0, 0.05)), ground())
    tall = [env(thing(f"object_{n}", *[shape(half=(0.05, 0.05, 0.2))] * 2, pose=at(z=9)), ground(False)) for n in "123"]
    intricate, plain = kinds(first, tall)
    model = intricate.scene.model
    assert (intricate.share, plain.share) == (0.75, 0.25)
    assert (model.bodies[0].pose[0, 3], lowest_point(model.shapes[0], model.bodies[0].pose)) == pytest.approx((0.3, 0))
    assert [one.kind for one in model.shapes] == ["box", "box", "plane"]
