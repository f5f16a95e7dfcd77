"""The ground, and the tiles on which many robots start together."""

from __future__ import annotations

import math
from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields
from simadvisor.scene.spec import ActorSpec, Layout, Terrain, Tile
from simadvisor.support.notes import Note

JITTER = 1.0  # Metres from a tile's middle, in legged_gym's own resets.
_STEEPNESS = 0.5  # The typical height step between cells, over the cell's side.
_RELIEF = 1.0  # About the height of its stairs and slopes.
# legged_gym's generator at its hardest: the slope of its hills, and then sizes in metres.
_HILL = 0.4
_STEP, _TREAD, _PLATFORM = 0.23, 0.31, 3.0
_NOISE, _NOISE_PITCH = 0.1, 0.2  # The range of its random heights, and how far apart they are drawn.
_OBSTACLES, _OBSTACLE_SIDE = 0.25, 1.0
_WANDER, _WANDER_ON_TILES = 10.0, 4.0  # Metres, as for the same robots in IsaacGymEnvs.


def read(view: ConfigView, grounds: set[str], jitter: float) -> tuple[ActorSpec, Layout]:
    """`grounds` are the kinds that the task's code adds, if that was seen. Some forks make a plane whatever is set."""
    terrain = view.sub("terrain")
    kind = terrain.text("mesh_type", "").lower()
    is_rough = kind in ("trimesh", "heightfield") or isinstance(terrain.get("selected"), str)
    if not is_rough or grounds == {"plane"}:
        return fields.GROUND, Layout(fields.real(view, "env.env_spacing", 3.0), isolation="groups", wander=_WANDER)
    rows = fields.whole(terrain, "num_rows", 10, high=fields.MAX_TILES)
    columns = fields.whole(terrain, "num_cols", 20, high=fields.MAX_TILES)
    length, width = _tile_size(terrain)
    border, cell = fields.real(terrain, "border_size", 25.0), fields.real(terrain, "horizontal_scale", 0.1, low=0.001)
    size = (rows * length + 2 * border, columns * width + 2 * border)
    mesh = Terrain(size, cell, _STEEPNESS * cell, _RELIEF, "height_field" if kind == "heightfield" else "mesh")
    mesh = replace(mesh, tiles=_tiles(terrain, min(length, width), cell))
    points = _spawn_points(terrain, rows, columns)
    layout = Layout(min(length, width), points, jitter, isolation="groups", wander=_WANDER_ON_TILES)
    return fields.terrain_ground(mesh), layout


def notes(view: ConfigView, ground: ActorSpec) -> tuple[Note, ...]:
    selected = view.get("terrain.selected")
    if not (ground.terrain and isinstance(selected, str)):
        return ()
    size = " by ".join(f"{side:.0f}" for side in ground.terrain.size)
    return (Note("assumed", f"The generator `{selected}` is not read: its terrain is taken as {size} m, and rough."),)


def _tile_size(terrain: ConfigView) -> tuple[float, float]:
    """A generator that is picked by name may lay tracks instead: a block to start on, and one for each obstacle."""
    own = terrain.sub(f"{terrain.get('selected')}_kwargs")
    if own.get("track_width") and own.get("track_block_length"):
        blocks = 1 + (own.count("n_obstacles_per_track") or len(own.children("options")))
        return blocks * fields.positive(own, "track_block_length"), fields.positive(own, "track_width")
    return fields.real(terrain, "terrain_length", 8.0, low=0.01), fields.real(terrain, "terrain_width", 8.0, low=0.01)


def _tiles(terrain: ConfigView, side: float, cell: float) -> tuple[Tile, ...]:
    """Returns the stock generator's five kinds. A config that lists any other number has a generator of its own."""
    try:
        shares = [fields.real(entry, "", 0.0) for entry in terrain.children("terrain_proportions")]
    except AdvisorError:  # They mean something else to that generator.
        return ()
    if len(shares) != 5 or terrain.get("selected"):
        return ()
    flat, run = Tile(1.0, side, cell, _PLATFORM), max(side - _PLATFORM, 0.0) / 2
    hill = _HILL * side / 2 * (2 * run / side) ** 2  # Its height is the product of a ramp along x and one along y.
    stairs, noise = _STEP * math.ceil(run / _TREAD), _NOISE * min(cell / _NOISE_PITCH, 1.0)
    kinds = (
        replace(flat, slope=_HILL, heights=(-hill, hill)),
        replace(flat, platform=0.0, slope=_HILL, bumps=noise, heights=(-_NOISE / 2, hill + _NOISE / 2)),
        replace(flat, slope=_STEP / _TREAD, heights=(-stairs, 0.0)),
        replace(flat, slope=_STEP / _TREAD, heights=(0.0, stairs)),
        replace(flat, bumps=_OBSTACLES * min(cell / _OBSTACLE_SIDE, 1.0), heights=(-_OBSTACLES, _OBSTACLES)),
    )
    return tuple(replace(kind, share=share) for kind, share in zip(kinds, shares) if share > 0)


def _spawn_points(terrain: ConfigView, rows: int, columns: int) -> int:
    if terrain.flag("center_robots", False):
        span = 2 * fields.whole(terrain, "center_span", 5)
        return int(min(span, rows) * min(span, columns))
    # A curriculum sends failing robots down a level, and an untrained policy fails them all.
    return columns if terrain.flag("curriculum", True) else rows * columns
