"""Rigid 4x4 poses, from the forms that files give them in."""

from __future__ import annotations

import math
from typing import Sequence, Union

import numpy as np

from simadvisor.scene.assets.model import Asset, Joint

Vector = Union[Sequence[float], np.ndarray]
X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_TINY = 1e-12


def triple(values: Vector) -> tuple[float, float, float]:
    return float(values[0]), float(values[1]), float(values[2])


def unit(vector: Vector, fallback: Vector) -> np.ndarray:
    """Returns `vector` with length 1, or `fallback` if it has no length."""
    length = math.hypot(*vector)  # Unlike numpy's norm, it does not overflow.
    return np.asarray(fallback, dtype=float) if length <= _TINY else np.asarray(vector, dtype=float) / length


def translation(offset: Vector) -> np.ndarray:
    pose = np.eye(4)
    pose[:3, 3] = offset
    return pose


def from_quaternion(wxyz: Vector) -> np.ndarray:
    w, x, y, z = unit(wxyz, (1, 0, 0, 0))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    pose = np.eye(4)
    pose[:3, :3] += 2 * w * cross + 2 * cross @ cross
    return pose


def to_quaternion(turn: np.ndarray) -> np.ndarray:
    """Returns w, x, y and z, of a pose or of a 3x3 rotation. The first of the largest is positive."""
    from scipy.spatial.transform import Rotation  # Only writers need it, and the engine's Python may lack it.

    wxyz = np.roll(Rotation.from_matrix(turn[:3, :3]).as_quat(), 1)
    return wxyz * np.sign(wxyz[np.abs(wxyz).round(9).argmax()]) + 0.0  # The sum leaves no negative zero.


def about(axis: Vector, angle: float) -> np.ndarray:
    """Returns a turn of `angle` radians about `axis`."""
    return from_quaternion([np.cos(angle / 2), *(np.sin(angle / 2) * unit(axis, Z))])


def z_onto(direction: Vector) -> np.ndarray:
    """Returns the shortest turn that takes +Z to `direction`."""
    x, y, z = unit(direction, Z)
    return about(unit((-y, x, 0.0), X), np.arctan2(np.hypot(x, y), z))


def inverse(pose: np.ndarray) -> np.ndarray:
    result = np.eye(4)
    result[:3, :3] = pose[:3, :3].T
    result[:3, 3] = -pose[:3, :3].T @ pose[:3, 3]
    return result


def split(affine: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns a rigid pose and the 3x3 stretch (scale, shear, mirroring) that, applied first, give `affine`."""
    turn, stretch = np.linalg.qr(affine[:3, :3])
    signs = np.where(np.diag(stretch) < 0, -1.0, 1.0)
    if np.linalg.det(turn * signs) < 0:
        signs[2] = -signs[2]
    pose = translation(affine[:3, 3])
    pose[:3, :3] = turn * signs
    return pose, stretch * signs[:, None]


def across(joint: Joint) -> np.ndarray:
    """Returns the child's pose in the parent's frame, with each axis at its spawn position."""
    pose = joint.parent_frame
    for axis in (one for one in joint.axes if one.position):
        if axis.kind == "linear":
            pose = pose @ translation(np.multiply(axis.direction, axis.position))
        else:
            anchor = translation(axis.anchor)
            pose = pose @ anchor @ about(axis.direction, axis.position) @ inverse(anchor)
    return pose @ inverse(joint.child_frame)


def at_spawn(model: Asset) -> list[np.ndarray]:
    """Returns each body's pose, with the joints of the articulations at their spawn positions."""
    poses = [body.pose for body in model.bodies]
    for joint in (model.joints[index] for tree in model.articulations for index in tree.joints):
        poses[joint.child] = poses[joint.parent or 0] @ across(joint)
    return poses
