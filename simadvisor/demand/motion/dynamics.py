"""Moves the copies under gravity and their joint drives. Contacts are the solver's job."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

import numpy as np

from simadvisor.assets.model import Axis
from simadvisor.demand.arrays import TWIST, cross, rotation, skew, transform
from simadvisor.demand.constants import chosen, tolerances
from simadvisor.demand.motion.rig import Rig
from simadvisor.demand.motion.trees import ROOT_DOFS


@dataclass(frozen=True)
class Motion:
    """One step's equations, in coordinates scaled so that each tree's mass matrix is the identity."""

    free: np.ndarray  # (copies, trees, dofs): the velocity if nothing were in the way.
    to_joints: np.ndarray  # (copies, trees, dofs, dofs): from such a velocity to that of the joints.
    to_bodies: np.ndarray  # (copies, bodies, 6, dofs): and to each body's twist.
    to_momenta: np.ndarray  # (copies, bodies, 6, dofs): from the joints' velocity to `Dynamics._momenta`.
    slowest: np.ndarray  # The joint velocities that just reach the limits, or the largest allowed.
    fastest: np.ndarray


class Dynamics:
    """The state of every copy."""

    def __init__(self, rig: Rig, copies: int) -> None:
        self.rig = rig

        def table(value: Callable[[Axis], float | None], default: float) -> np.ndarray:
            values = np.full(rig.shape, default)
            for slot, axis in rig.axes.items():
                found = value(axis)
                values[slot] = default if found is None else found
            return np.clip(values, -tolerances.UNLIMITED, tolerances.UNLIMITED)

        self.lower = table(lambda axis: min(axis.lower, axis.upper), -tolerances.UNLIMITED)
        self.upper = table(lambda axis: max(axis.lower, axis.upper), tolerances.UNLIMITED)
        self.driven = table(lambda axis: axis.driven, 0.0) > 0
        self._stiffness = table(lambda axis: axis.stiffness, 0.0)
        # A drive that the file gives no stiffness may get one from the task, or stay limp. Some copies do each.
        limp_copies = (np.arange(copies) + 1) % chosen.LIMP_EVERY == 0
        limp = (table(lambda axis: axis.stiffness == 0, 0.0) > 0) & limp_copies[:, None, None]
        self._guessed = self.driven & (self._stiffness <= 0) & ~limp
        self._damping = table(lambda axis: axis.damping, 0.0)
        self._max_force = table(lambda axis: axis.max_force or None, tolerances.UNLIMITED)
        angular = table(lambda axis: axis.kind == "angular", 0.0) > 0
        angular[rig.floating, :3] = True
        self._max_speed = np.where(angular, chosen.MAX_TURN, chosen.MAX_TRAVEL) / chosen.STEP
        span = np.where(angular, chosen.FREE_TURN, chosen.FREE_TRAVEL)
        self._range = (
            np.where(self.lower > -chosen.NO_JOINT_LIMIT, self.lower, -span),
            np.where(self.upper < chosen.NO_JOINT_LIMIT, self.upper, span),
        )

        self.positions = np.tile(table(lambda axis: axis.position, 0.0), (copies, 1, 1))
        self.targets = self.positions.copy()
        # Each body's velocity times the root of its inertia.
        self._momenta = np.zeros((copies, len(rig.tree), TWIST))
        self.roots = np.tile(rig.spawn, (copies, 1, 1, 1))
        self.force = np.zeros((copies, len(rig.tree), 3))  # On each body's centre.
        self.force[..., 2] = -rig.weight
        self.refresh()

    def refresh(self) -> None:
        """Brings the bodies' poses up to date with `roots` and `positions`."""
        self.bodies, self._twists = self.rig.pose(self.roots, self.positions)
        self.centres = transform(self.bodies, self.rig.centre)

    def retarget(self, rng: np.random.Generator) -> None:
        low, high = self._range
        self.targets = low + rng.random(self.positions.shape) * (high - low)

    def predict(self) -> Motion:
        rig = self.rig
        jacobian = (self._twists[:, rig.tree] * rig.moves[..., None]).swapaxes(2, 3)
        turn = jacobian[:, :, :3]
        travel = jacobian[:, :, 3:] - skew(self.centres) @ turn
        weighted = np.concatenate(
            [turn * rig.inertia[:, None, None] ** 0.5, travel * rig.mass[:, None, None] ** 0.5], 2
        )
        inertia = rig.sum_by_tree(np.einsum("kbid,kbid->kbd", weighted, weighted))
        stiffness, damping, error = self._drives(inertia)
        # Carrying each body's momentum into the new pose stands in for the Coriolis terms, and never adds energy.
        carried = np.einsum("kbid,kbi->kbd", weighted, self._momenta)
        pushed = chosen.STEP * np.einsum("kbid,kbi->kbd", travel, self.force)
        momentum = rig.sum_by_tree(carried + pushed) + chosen.STEP * stiffness * error
        # The drives are implicit. A coordinate that is only padding gets a unit mass.
        drives = chosen.STEP * damping + chosen.STEP**2 * stiffness
        added = drives + tolerances.ADDED_INERTIA * inertia + (inertia < tolerances.NO_INERTIA)
        whiten = np.tile(np.eye(rig.shape[1]), (*self.positions.shape[:2], 1, 1))
        lone = rig.tree[rig.lone]
        whiten[:, lone, :ROOT_DOFS, :ROOT_DOFS] = _whiten(
            weighted[:, rig.lone, :, :ROOT_DOFS], added[:, lone, :ROOT_DOFS]
        )
        for tree, links in rig.jointed.items():
            whiten[:, tree] = _whiten(weighted[:, links].reshape(len(weighted), -1, rig.shape[1]), added[:, tree])
        to_joints = whiten.swapaxes(2, 3)
        return Motion(
            free=np.einsum("ktde,kte->ktd", whiten, momentum),
            to_joints=to_joints,
            to_bodies=self._to_bodies(jacobian, to_joints),
            to_momenta=weighted,
            slowest=np.clip((self.lower - self.positions) / chosen.STEP, -self._max_speed, self._max_speed),
            fastest=np.clip((self.upper - self.positions) / chosen.STEP, -self._max_speed, self._max_speed),
        )

    def _to_bodies(self, jacobian: np.ndarray, to_joints: np.ndarray) -> np.ndarray:
        rig, result = self.rig, np.zeros(jacobian.shape)
        root = to_joints[:, rig.tree[rig.lone], :ROOT_DOFS, :ROOT_DOFS]
        result[:, rig.lone, :, :ROOT_DOFS] = jacobian[:, rig.lone, :, :ROOT_DOFS] @ root
        for tree, links in rig.jointed.items():
            result[:, links] = jacobian[:, links] @ to_joints[:, tree, None]
        return result

    def _drives(self, inertia: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns each drive's gains within its force limit, and the error that it acts on."""
        saturation = chosen.DRIVE_SATURATION * np.maximum(self._range[1] - self._range[0], tolerances.LEAST_RANGE)
        limited = self._max_force < chosen.NO_FORCE_LIMIT
        guess = np.where(limited, self._max_force / saturation, inertia * chosen.DRIVE_FREQUENCY**2)
        stiffness = np.where(self._guessed, guess, self._stiffness * self.driven)
        damping = np.where(self._guessed, guess * chosen.DRIVE_DAMPING_TIME, self._damping)
        largest = self._max_speed * (chosen.STEP + damping / np.maximum(stiffness, tolerances.TINY))
        error = np.clip(self.targets - self.positions, -largest, largest)
        share = np.minimum(self._max_force / np.maximum(stiffness * np.abs(error), tolerances.TINY), 1.0)
        return stiffness * share, damping * share, error

    def displacement(self, motion: Motion) -> np.ndarray:
        """Returns each body's twist over one step, if nothing were in the way but the joints' limits."""
        speed = np.einsum("ktde,kte->ktd", motion.to_joints, motion.free)
        speed = np.clip(speed, motion.slowest, motion.fastest)
        tree = self.rig.tree
        return chosen.STEP * np.einsum("kbdi,kbd->kbi", self._twists[:, tree], speed[:, tree] * self.rig.moves)

    def advance(self, motion: Motion, velocity: np.ndarray) -> None:
        """Takes one step at `velocity`, which is in the coordinates of `motion`."""
        rig = self.rig
        speed = np.nan_to_num(np.einsum("ktde,kte->ktd", motion.to_joints, velocity))
        speed = np.clip(speed, motion.slowest, motion.fastest)
        self._momenta = np.einsum("kbid,kbd->kbi", motion.to_momenta, speed[:, rig.tree])
        self.positions = self.positions + chosen.STEP * speed
        step = chosen.STEP * speed[:, rig.floating, :ROOT_DOFS]
        pose, centre = self.roots[:, rig.floating_roots], self.centres[:, rig.floating_roots]
        turn = rotation(step[..., :3])
        pose[..., :3, 3] = centre + step[..., 3:] + np.einsum("kfij,kfj->kfi", turn, pose[..., :3, 3] - centre)
        pose[..., :3, :3] = turn @ pose[..., :3, :3]
        self.roots[:, rig.floating_roots] = pose
        self.refresh()


def _whiten(weighted: np.ndarray, added: np.ndarray) -> np.ndarray:
    """Returns the inverse Cholesky factor of the mass matrix: the square of `weighted`, plus a diagonal."""
    mass = weighted.swapaxes(-1, -2) @ weighted + added[..., None] * np.eye(added.shape[-1])
    return np.linalg.inv(np.linalg.cholesky(mass))


def velocity_at(twist: np.ndarray, point: np.ndarray) -> np.ndarray:
    return twist[..., 3:] + cross(twist[..., :3], point)
