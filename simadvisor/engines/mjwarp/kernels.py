"""Keeps each buffer's peak on the device. Inside a CUDA graph, that misses no step and waits for none."""

import warp as wp

from simadvisor.engines.gauge import ABSURD_SPEED

# The places in the record, whose first ones are the buffers in the order of `BUFFERS`.
ROWS, ENTRIES, CONTACTS, CONVEX, MATCHES, NEWTON_CONTACTS, TRIANGLES = range(7)
FLAGS = 7  # Each overflow flag that any env has raised.
BLOWN_UP = 8
SPOILT_STEPS = 9  # Steps of single envs that lost something to an overflow.
NEWTON_DROPS = 10  # Whether Newton's latest contacts lost something.
SIZE = 11


@wp.func
def _keep(record: wp.array[wp.int64], sizes: wp.array[int], place: int, need: int) -> int:
    """Returns 1 if the buffer is too small."""
    if wp.int64(need) > record[place]:
        wp.atomic_max(record, place, wp.int64(need))
    return wp.where(need > sizes[place], 1, 0)


@wp.kernel(enable_backward=False)
def after_solver(
    speeds: wp.array2d[float],
    flags: wp.array[int],
    rows: wp.array[int],
    contacts: wp.array[int],
    pairs: wp.array[int],
    entries: wp.array[int],
    convex: wp.array[int],
    matches: wp.array2d[int],
    is_a_step: bool,
    sizes: wp.array[int],
    flags_of: wp.array[int],
    last_flags: wp.array[int],
    was_blown_up: wp.array[int],
    record: wp.array[wp.int64],
) -> None:
    """One thread an env. What an env asks for after it has blown up is no need, so it is left out."""
    env = wp.tid()
    short = int(record[NEWTON_DROPS]) | _keep(record, sizes, CONTACTS, wp.max(contacts[0], pairs[0]))
    for kind in range(convex.shape[0]):
        short |= _keep(record, sizes, CONVEX, convex[kind])
    raised = flags[env] & ~last_flags[env]  # The engine may never lower a flag.
    last_flags[env] = flags[env]
    if was_blown_up[env] == 0:
        short |= _keep(record, sizes, ROWS, rows[env])
        if entries.shape[0] > 0:
            short |= _keep(record, sizes, ENTRIES, entries[env])
        for sensor in range(matches.shape[1]):
            short |= _keep(record, sizes, MATCHES, matches[env, sensor])
        if raised != 0:
            wp.atomic_or(record, FLAGS, wp.int64(raised))
            for place in range(flags_of.shape[0]):  # Not every count can be reached, as within a step of Runge-Kutta.
                if (raised & flags_of[place]) != 0:
                    short |= _keep(record, sizes, place, sizes[place] + 1)
    if is_a_step and short != 0:
        wp.atomic_add(record, SPOILT_STEPS, wp.int64(1))
    was_blown_up[env] = 0
    for dof in range(speeds.shape[1]):
        if not wp.abs(speeds[env, dof]) < ABSURD_SPEED:
            was_blown_up[env] = 1
            record[BLOWN_UP] = wp.int64(1)


@wp.kernel(enable_backward=False)
def after_newton(
    contacts: wp.array[int],
    triangles: wp.array[int],
    reduced: wp.array[int],
    slots: wp.array[int],
    sizes: wp.array[int],
    record: wp.array[wp.int64],
) -> None:
    """Newton raises no flag. The size for triangle pairs also sets the table in which it thins their contacts out."""
    short = _keep(record, sizes, NEWTON_CONTACTS, contacts[0]) | _keep(record, sizes, CONTACTS, contacts[0])
    if triangles.shape[0] > 0:
        short |= _keep(record, sizes, TRIANGLES, triangles[0])
    if reduced.shape[0] > 0:
        table = slots.shape[0] - 1  # The last is the count of those in use.
        share = wp.max(float(reduced[0]) / float(sizes[TRIANGLES]), float(slots[table]) / float(table))
        # Both counts stop at their capacity.
        short |= _keep(record, sizes, TRIANGLES, int(share * float(sizes[TRIANGLES])) + wp.where(share >= 1.0, 2, 0))
    record[NEWTON_DROPS] = wp.int64(short)
