"""The episode's motion, against textbook mechanics.

The integrator is semi-implicit Euler, of first order. Under a constant acceleration `a` it is ahead of the true
position by `a * STEP * t / 2`, and it makes an oscillator faster by the share `(omega * STEP)**2 / 24`. The tolerances
are those errors, so they tighten with the step.
"""

import math

import numpy as np
import pytest

from simadvisor.engines import physx
from simadvisor.engines.physx.constants.chosen import STEP
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.canonical import canonical_env
from simadvisor.engines.physx.demand.motion.episode import Episode
from simadvisor.scene.assets.defaults import FRICTION
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, SceneSpec

G = 9.81
ONE_STEPS_FALL = G * STEP**2  # What a contact must undo in each step.
STILL = ONE_STEPS_FALL / 5  # A resting contact may be off by this, since the solver stops after a few iterations.
HALF = 0.05
CUBE = f'<geom type="box" size="{HALF} {HALF} {HALF}"/>'
FLOOR = '<geom type="plane" size="0 0 1"/>'
# In a file with no actuator at all, every joint counts as driven.
PASSIVE = '<actuator><motor site="elsewhere"/></actuator>'


@pytest.fixture
def episode(tmp_path):
    """Runs an MJCF world. Returns the frames' times, and each body's poses by name, in the first copy."""

    def run(world, rest=PASSIVE):
        (tmp_path / "world.xml").write_text(f"<mujoco><worldbody>{world}</worldbody>{rest}</mujoco>")
        scene = build(SceneSpec((ActorSpec("world", str(tmp_path / "world.xml")),)))
        env = canonical_env(scene, cook(scene.model, physx.MEASURED))
        poses = np.array([frame.posed.body_pose for frame in Episode(env).frames(budget=math.inf)])
        by_name = {body.name: poses[:, row] for row, body in enumerate(env.owners)}
        return STEP * np.arange(len(poses)), by_name

    return run


def loose(name, at, geom=CUBE):
    return f'<body name="{name}" pos="{at[0]} {at[1]} {at[2]}"><freejoint/>{geom}</body>'


def pendulum(length, degrees):
    bob = f'<body name="bob" pos="0 0 -{length}"><joint axis="0 1 0" pos="0 0 {length}"/>{CUBE}</body>'
    return f'<frame euler="0 {degrees} 0">{bob}</frame>'


def travel(poses):
    return poses[:, :3, 3] - poses[0, :3, 3]


def assert_accelerates(times, moved, acceleration, until):
    """`moved` must be `a t^2 / 2`, within the integrator's error and a fifth more."""
    early = times <= until
    assert early.sum() > 10
    error = np.linalg.norm(moved[early] - np.outer(times[early] ** 2 / 2, acceleration), axis=1)
    assert (error <= 1.2 * np.linalg.norm(acceleration) * STEP * times[early] / 2).all(), error


def test_light_and_heavy_bodies_fall_alike(episode):
    """For half a second. Later they meet the model's limit on speed."""
    anvil = '<inertial mass="500"/><geom type="capsule" size="0.1 0.3" pos="0.2 0 0" euler="30 40 0"/>'
    times, poses = episode(loose("crumb", (0, 0, 9), '<geom size="0.002"/>') + loose("anvil", (3, 0, 9), anvil))
    for body in poses.values():
        assert_accelerates(times, travel(body), (0, 0, -G), until=0.5)
        assert np.allclose(body[:, :3, :3], body[0, :3, :3], atol=1e-6)


def test_a_robots_centre_of_mass_falls_freely_however_its_joints_are_driven(episode):
    joint = '<joint axis="0 1 0" pos="-0.3 0 0" range="-20 20"/>'
    arm = f'<body name="arm" pos="0.3 0 0"><inertial mass="1"/>{joint}{CUBE}</body>'
    times, poses = episode(loose("trunk", (0, 0, 9), f'<inertial mass="3"/>{CUBE}{arm}'), rest="")
    turned = np.linalg.inv(poses["trunk"]) @ poses["arm"]
    assert np.ptp(turned[times <= 0.5, 0, 2]) > 0.1
    assert_accelerates(times, (3 * travel(poses["trunk"]) + travel(poses["arm"])) / 4, (0, 0, -G), until=0.5)


@pytest.mark.slow
@pytest.mark.parametrize(("length", "degrees"), [(0.1, 5), (0.25, 5), (0.5, 20)])
def test_a_pendulum_has_its_period(episode, length, degrees):
    times, poses = episode(pendulum(length, degrees))
    angle = np.arctan2(poses["bob"][:, 0, 2], poses["bob"][:, 2, 2])
    before = np.flatnonzero(angle[:-1] * angle[1:] < 0)
    crossings = times[before] + STEP * angle[before] / (angle[before] - angle[before + 1])
    assert len(crossings) >= 2

    omega = math.sqrt(G * length / (length**2 + 2 / 3 * HALF**2))  # With the cube's own moment of inertia.
    amplitude = np.abs(angle[before[0] : before[1] + 1]).max()
    period = 2 * math.pi / omega * (1 + amplitude**2 / 16 + 11 * amplitude**4 / 3072)
    assert 2 * (crossings[1] - crossings[0]) == pytest.approx(period, rel=(omega * STEP) ** 2 / 12)
    assert amplitude == pytest.approx(math.radians(degrees), rel=omega * STEP / 4)


@pytest.mark.parametrize("degrees", [60, 150])
def test_a_wide_swing_keeps_its_length_and_gains_no_energy(episode, degrees):
    """It loses some, since the model has no Coriolis terms."""
    _, poses = episode(pendulum(0.5, degrees))
    pivot = poses["bob"][0] @ (0, 0, 0.5, 1)
    bob = poses["bob"][:, :3, 3] - pivot[:3]
    assert np.allclose(np.linalg.norm(bob, axis=1), 0.5)
    assert bob[:, 0].min() < -0.25 < 0.25 < bob[:, 0].max()
    assert bob[1:, 2].max() < bob[0, 2]


def test_a_slider_runs_down_its_rail_and_stays_at_the_stop(episode):
    rail = np.array([math.cos(0.3), 0, -math.sin(0.3)])
    joint = f'<joint type="slide" axis="{rail[0]} 0 {rail[2]}" range="0 1"/>'
    times, poses = episode(f'<body name="cart">{joint}{CUBE}</body>')
    acceleration = G * math.sin(0.3)
    arrival = math.sqrt(2 / acceleration)
    assert_accelerates(times, travel(poses["cart"]), acceleration * rail, until=arrival - STEP)
    assert np.allclose(travel(poses["cart"])[times > arrival + STEP], rail, atol=STILL)


@pytest.mark.slow
@pytest.mark.parametrize("height", [1, 3])
def test_boxes_at_rest_stay_at_rest(episode, height):
    _, poses = episode(FLOOR + "".join(loose(f"box{i}", (0, 0, (2 * i + 1) * HALF)) for i in range(height)))
    for level in range(height):
        box = poses[f"box{level}"]
        assert np.abs(travel(box)).max() < (level + 1) * STILL
        assert HALF * np.abs(box[:, :3, :3] - np.eye(3)).max() < STILL


def test_a_dropped_box_lands_on_time_and_neither_bounces_nor_sinks(episode):
    drop = 1.0
    times, poses = episode(FLOOR + loose("box", (0, 0, drop + HALF)))
    gap = poses["box"][:, 2, 3] - HALF
    landing = np.argmax(gap < ONE_STEPS_FALL)
    assert times[landing] == pytest.approx(math.sqrt(2 * drop / G), abs=STEP)
    assert np.abs(gap[landing:]).max() < ONE_STEPS_FALL
    assert abs(gap[-1]) < STILL


def slide(episode, steepness, heading):
    """Returns the times, a tile's travel, the way downhill, and the slope, whose tangent is `steepness * FRICTION`."""
    slope = math.atan(steepness * FRICTION)
    tile = loose("tile", (0, 0, 0.02), '<geom type="box" size="0.1 0.1 0.02"/>')
    tilted = f'<frame euler="0 {math.degrees(slope)} 0">{FLOOR}{tile}</frame>'
    times, poses = episode(f'<frame euler="0 0 {heading}">{tilted}</frame>')
    return times, travel(poses["tile"]), poses["tile"][0, :3, 0], slope


@pytest.mark.parametrize("heading", [0, 45])
def test_friction_holds_a_box_on_a_gentle_slope(episode, heading):
    times, moved, _, _ = slide(episode, 0.7, heading)
    assert (np.linalg.norm(moved, axis=1) < STILL * (1 + times / (10 * STEP))).all()


@pytest.mark.parametrize(("steepness", "heading"), [(1.3, 0), (2, 90)])
def test_a_box_slides_down_a_steep_slope_by_coulombs_law(episode, steepness, heading):
    times, moved, downhill, slope = slide(episode, steepness, heading)
    assert_accelerates(times, moved, G * (math.sin(slope) - FRICTION * math.cos(slope)) * downhill, until=1.0)


def test_friction_along_a_diagonal_is_at_most_root_two_times_too_strong(episode):
    """The solver bounds friction along two tangents apart, which makes a pyramid of Coulomb's cone."""
    times, moved, downhill, slope = slide(episode, 2, 45)
    most, least = (G * (math.sin(slope) - share * FRICTION * math.cos(slope)) for share in (1, math.sqrt(2)))
    second = round(1 / STEP)
    time = times[second]
    assert least * time**2 / 2 <= moved[second] @ downhill <= most * time * (time + STEP) / 2
