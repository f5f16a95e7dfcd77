"""Placing actors, and standing in for those that cannot be read."""

import numpy as np
import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.build import build
from simadvisor.scene.fingerprint import fingerprint
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec, Terrain

FRANKA = "https://example.invalid/Isaac/Robots/Franka/franka_instanceable.usd"


def model(*actors):
    return build(SceneSpec(actors)).model


def test_an_actor_is_turned_scaled_and_moved(chain):
    placed = model(chain(position=(1, 2, 3), orientation=(1, 0, 0, 1), scale=(2, 2, 2)))
    assert placed.bodies[2].pose[:3, 3] == pytest.approx([1, 2.32, 3])
    assert placed.shapes[0].half_extents[0] == pytest.approx(0.1)


def test_an_actor_with_no_position_stands_on_the_ground(solid):
    assert model(solid(size=(0.1, 0.1, 0.4))).bodies[0].pose[2, 3] == pytest.approx(0.2, abs=0.002)


def test_joint_positions_are_matched_by_pattern(chain):
    joints = model(chain(links=4, joint_positions=(("j[12]", 0.005), (".*", -0.005)))).joints
    assert [joint.axes[0].position for joint in joints] == [0.005, 0.005, -0.005]


def test_two_robots_keep_their_own_joints(chain):
    both = model(chain(name="a"), chain(name="b"))
    second = both.articulations[1]
    links = {second.root} | {both.joints[index].child for index in second.joints}
    assert {both.bodies[link].actor for link in links} == {"b"} and len(links) == 3


def test_the_most_intricate_choice_stands_for_all(chain, solid):
    assert len(model(ActorSpec("any", choices=(solid(), chain(links=4)))).shapes) == 4


def test_a_file_out_of_reach_gets_its_profile_and_an_unknown_one_a_labelled_guess():
    scene = build(SceneSpec((ActorSpec("arm", FRANKA), ActorSpec("mine", "no/such.usd"))))
    assert [actor.source for actor in scene.actors] == ["profile", "guess"]
    (note,) = scene.model.notes
    assert note.code == "guessed-scene" and note.actor == "mine"


def test_a_large_terrain_is_cut_to_a_patch_and_the_rest_is_counted():
    scene = build(SceneSpec((ActorSpec("t", terrain=Terrain((200.0, 100.0), 0.1), shared=True),)))
    assert len(scene.model.shapes[0].mesh.faces) + scene.actors[0].triangles_left_out == 2 * 2000 * 1000


@pytest.mark.parametrize(
    "settings",
    [
        {"size": (0.1, 0, 0.1)},
        {"scale": (0, 1, 1)},
        {"orientation": (0, 0, 0, 0)},
        {"joint_positions": (("(", 0),)},
        {"at": (np.nan, 0, 0)},
    ],
)
def test_a_bad_actor_is_named(solid, settings):
    with pytest.raises(AdvisorError, match="`crate`"):
        model(solid(name="crate", **settings))


def test_the_fingerprint_follows_the_scene_and_not_its_paths(chain):
    def of(actor, **layout):
        return fingerprint(build(SceneSpec((actor,), layout=Layout(**layout))))

    same = of(chain())
    assert of(chain(name="renamed")) == same
    assert len({same, of(chain(links=4)), of(chain(self_collision=True)), of(chain(), spacing=1.0)}) == 4


def test_the_fingerprint_that_calibration_files_hold_does_not_change(chain, solid):
    assert fingerprint(build(SceneSpec((chain(), solid(), ActorSpec("arm", FRANKA))))) == "ff175ded61162d6c"


def test_the_root_goes_to_the_actors_position_wherever_the_file_has_it(tmp_path):
    link = '<body name="link" pos="0.3 0 0"><joint/><geom size="0.1"/></body>'
    base = f'<body name="base" pos="1 1.25 0.15"><freejoint/><geom size="0.1"/>{link}</body>'
    (tmp_path / "robot.xml").write_text(f"<mujoco><worldbody>{base}</worldbody></mujoco>")
    placed = model(ActorSpec("robot", str(tmp_path / "robot.xml"), position=(0, 0, 0.5)))
    assert placed.bodies[placed.articulations[0].root].pose[:3, 3] == pytest.approx([0, 0, 0.5])
