"""Moves the copies under gravity and their joint drives. Contacts are the solver's job."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from simadvisor.engines.physx.constants import chosen, tolerances
from simadvisor.engines.physx.cooking.exact import product, shortened
from simadvisor.engines.physx.demand.arrays import TWIST, cross, rotation, skew, transform
from simadvisor.engines.physx.demand.motion.multibody import ROOT_DOFS, MultibodySystem


@dataclass(frozen=True)
class Motion:
    """One step's equations, in coordinates scaled so that each tree's mass matrix is the identity."""

    free: np.ndarray  # (copies, trees, dofs): the velocity if nothing were in the way.
    to_joints: np.ndarray  # (copies, trees, dofs, dofs): from such a velocity to that of the joints.
    to_bodies: np.ndarray  # (copies, bodies, 6, dofs): and to each body's twist.
    to_momenta: np.ndarray  # (copies, bodies, 6, dofs): from the joints' velocity to `Dynamics._momenta`.
    at_top_speed: np.ndarray  # (copies, bodies, 6, dofs): the twist that each joint gives at its limit on speed.
    slowest: np.ndarray  # The joint velocities that just reach the limits, or the largest allowed.
    fastest: np.ndarray


class Dynamics:
    """The state of every copy."""

    def __init__(self, system: MultibodySystem, copies: int) -> None:
        self.system, self.blew_up, table = system, False, system.table
        self.lower = table(lambda axis: min(axis.lower, axis.upper), -tolerances.UNLIMITED)
        self.upper = table(lambda axis: max(axis.lower, axis.upper), tolerances.UNLIMITED)
        self.driven = table(lambda axis: axis.driven, 0.0) > 0
        self.commanded = table(lambda axis: axis.swing is not None, 0.0) > 0  # The task's actions are known.
        self._armature = table(lambda axis: axis.armature, 0.0)
        self._max_force = table(lambda axis: axis.max_force or None, tolerances.UNLIMITED)
        angular = table(lambda axis: axis.kind == "angular", 0.0) > 0
        angular[system.floating, :3] = True
        self._stable_speed = np.where(angular, chosen.MAX_TURN, chosen.MAX_TRAVEL) / chosen.STEP
        self._max_speed = np.minimum(self._stable_speed, table(lambda axis: axis.max_speed or None, np.inf))
        span = np.where(angular, chosen.FREE_TURN, chosen.FREE_TRAVEL)
        self._range = (
            np.where(self.lower > -chosen.NO_JOINT_LIMIT, self.lower, -span),
            np.where(self.upper < chosen.NO_JOINT_LIMIT, self.upper, span),
        )

        # A drive that the file gives no stiffness may get one from the task, or stay limp. Some copies do each.
        stiffness = table(lambda axis: axis.stiffness, 0.0)
        firm_copies = (np.arange(copies) + 1) % chosen.LIMP_EVERY > 0
        guessed = self.driven & ~self.commanded & (stiffness <= 0) & firm_copies[:, None, None]
        saturation = chosen.DRIVE_SATURATION * np.maximum(self._range[1] - self._range[0], tolerances.LEAST_RANGE)
        guess = table(lambda axis: axis.max_force, 0.0) / saturation
        self._stiffness = np.where(guessed, guess, stiffness * self.driven)
        self._damping = np.where(guessed, chosen.DRIVE_DAMPING_TIME * guess, table(lambda axis: axis.damping, 0.0))

        self.positions = np.tile(table(lambda axis: axis.position, 0.0), (copies, 1, 1))
        self.targets = self.positions.copy()
        self.efforts, self._speed = np.zeros((2, *self.positions.shape))
        # Each body's velocity times the root of its inertia.
        self._momenta = np.zeros((copies, len(system.tree), TWIST))
        self.roots = np.tile(system.spawn, (copies, 1, 1, 1))
        self.force = np.zeros((copies, len(system.tree), 3))  # On each body's centre.
        self.force[..., 2] = -system.weight
        self.refresh()

    def refresh(self) -> None:
        """Brings the bodies' poses up to date with `roots` and `positions`."""
        self.bodies, self._twists = self.system.pose(self.roots, self.positions)
        self.centres = transform(self.bodies, self.system.centre)

    def restart(self, copies: np.ndarray, roots: np.ndarray, positions: np.ndarray) -> None:
        """Puts these copies at rest in a new pose."""
        self.roots[copies], self.positions[copies] = roots, positions
        self._momenta[copies] = self._speed[copies] = 0.0
        self.refresh()

    def retarget(self, rng: np.random.Generator) -> None:
        low, high = self._range
        self.targets = low + rng.random(self.positions.shape) * (high - low)

    def predict(self) -> Motion:
        system = self.system
        jacobian = (self._twists[:, system.tree] * system.moves[..., None]).swapaxes(2, 3)
        turn = jacobian[:, :, :3]
        travel = jacobian[:, :, 3:] - product(skew(self.centres), turn)
        weighted = np.concatenate(
            [turn * np.sqrt(system.inertia[:, None, None]), travel * np.sqrt(system.mass[:, None, None])], 2
        )
        inertia = system.sum_by_tree(np.einsum("kbid,kbid->kbd", weighted, weighted))
        stiffness, damping, error = self._drives()
        # Carrying each body's momentum into the new pose stands in for the Coriolis terms, and never adds energy.
        carried = np.einsum("kbid,kbi->kbd", weighted, self._momenta)
        pushed = chosen.STEP * np.einsum("kbid,kbi->kbd", travel, self.force)
        momentum = system.sum_by_tree(carried + pushed) + chosen.STEP * stiffness * error
        momentum += chosen.STEP * self.efforts + self._armature * self._speed
        # The drives are implicit. A coordinate that is only padding gets a unit mass.
        added = chosen.STEP * damping + chosen.STEP * chosen.STEP * stiffness + tolerances.ADDED_INERTIA * inertia
        added += self._armature + (inertia < tolerances.NO_INERTIA)
        whiten, to_bodies = (
            np.tile(np.eye(system.shape[1]), (*self.positions.shape[:2], 1, 1)),
            np.zeros(jacobian.shape),
        )
        for trees, bodies, dofs in system.batches:
            stacked = weighted[:, bodies, :, :dofs].reshape(len(weighted), len(trees), -1, dofs)
            whiten[:, trees, :dofs, :dofs] = factor = _whiten(stacked, added[:, trees, :dofs])
            to_bodies[:, bodies, :, :dofs] = np.einsum("ktbid,kted->ktbie", jacobian[:, bodies, :, :dofs], factor)
        return Motion(
            free=np.einsum("ktde,kte->ktd", whiten, momentum),
            to_joints=whiten.swapaxes(2, 3),
            to_bodies=to_bodies,
            to_momenta=weighted,
            at_top_speed=jacobian * self._max_speed[system.tree, None],
            slowest=np.clip((self.lower - self.positions) / chosen.STEP, -self._max_speed, self._max_speed),
            fastest=np.clip((self.upper - self.positions) / chosen.STEP, -self._max_speed, self._max_speed),
        )

    def _drives(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns each drive's gains within its force limit, and the error that it acts on."""
        stiffness, damping = self._stiffness, self._damping
        largest = self._max_speed * (chosen.STEP + damping / np.maximum(stiffness, tolerances.TINY))
        error = np.clip(self.targets - self.positions, -largest, largest)
        share = np.minimum(self._max_force / np.maximum(stiffness * np.abs(error), tolerances.TINY), 1.0)
        return stiffness * share, damping * share, error

    def displacement(self, motion: Motion) -> np.ndarray:
        """Returns each body's twist over one step, if nothing were in the way but the joints' limits."""
        speed = np.einsum("ktde,kte->ktd", motion.to_joints, motion.free)
        speed = np.clip(speed, motion.slowest, motion.fastest)
        tree = self.system.tree
        return chosen.STEP * np.einsum("kbdi,kbd->kbi", self._twists[:, tree], speed[:, tree] * self.system.moves)

    def advance(self, motion: Motion, velocity: np.ndarray) -> None:
        """Takes one step at `velocity`, which is in the coordinates of `motion`."""
        system = self.system
        speed = np.einsum("ktde,kte->ktd", motion.to_joints, velocity)
        sane = np.abs(speed) < chosen.BLOW_UP * self._stable_speed
        self.blew_up |= not sane.all()
        self._speed = speed = np.clip(np.where(sane, speed, 0.0), motion.slowest, motion.fastest)
        self._momenta = np.einsum("kbid,kbd->kbi", motion.to_momenta, speed[:, system.tree])
        self.positions = self.positions + chosen.STEP * speed
        step = chosen.STEP * speed[:, system.floating, :ROOT_DOFS]
        pose, centre = self.roots[:, system.floating_roots], self.centres[:, system.floating_roots]
        turn = rotation(step[..., :3])
        pose[..., :3, 3] = centre + step[..., 3:] + np.einsum("kfij,kfj->kfi", turn, pose[..., :3, 3] - centre)
        pose[..., :3, :3] = product(turn, pose[..., :3, :3])
        self.roots[:, system.floating_roots] = pose
        self.refresh()


def _whiten(weighted: np.ndarray, added: np.ndarray) -> np.ndarray:
    """Returns the inverse Cholesky factor of the mass matrix: the square of `weighted`, plus a diagonal.

    It is found by Gaussian elimination, whose row operations are applied to an identity beside the matrix.
    """
    dofs = added.shape[-1]
    columns = shortened(
        weighted, tolerances.MASS_BITS, np.sqrt(np.einsum("ktid,ktid->ktd", weighted, weighted))[:, :, None]
    )
    mass = columns.swapaxes(-1, -2) @ columns + added[..., None] * np.eye(dofs)
    rows = np.concatenate([mass, np.broadcast_to(np.eye(dofs), mass.shape)], axis=-1)
    rows = np.ascontiguousarray(np.moveaxis(rows, (2, 3), (0, 1)))
    for pivot in range(dofs):
        used = slice(pivot, pivot + dofs + 1)
        rows[pivot, used] /= np.sqrt(rows[pivot, pivot])
        rows[pivot + 1 :, used] -= rows[pivot, pivot + 1 : dofs, None] * rows[pivot, used]
    return np.moveaxis(rows[:, dofs:], (0, 1), (2, 3))


def velocity_at(twist: np.ndarray, point: np.ndarray) -> np.ndarray:
    return twist[..., 3:] + cross(twist[..., :3], point)
