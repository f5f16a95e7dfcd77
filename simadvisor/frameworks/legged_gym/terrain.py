"""The ground, and the tiles on which many robots start together."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.job.spec import ActorSpec, Layout, Terrain
from simadvisor.support.notes import Note

JITTER = 1.0  # Metres from a tile's middle, in legged_gym's own resets.
_KINDS = {"trimesh": "mesh", "heightfield": "height_field"}
_MAX_TILES = 4096  # Along one side.
_STEEPNESS = 0.5  # The typical height step between cells, over the cell's side.
_RELIEF = 1.0  # About the height of its stairs and slopes.
_WANDER, _WANDER_ON_TILES = 10.0, 4.0  # Metres, as for the same robots in IsaacGymEnvs.


def read(view: ConfigView, grounds: set[str], jitter: float) -> tuple[ActorSpec, Layout]:
    """`grounds` are the kinds that the task's code adds, if that was seen. Some forks make a plane whatever is set."""
    terrain = view.sub("terrain")
    kind = _KINDS.get(terrain.text("mesh_type", "").lower()) or (
        "mesh" if isinstance(terrain.get("selected"), str) else None
    )
    if kind is None or grounds == {"plane"}:
        return fields.GROUND, Layout(fields.real(view, "env.env_spacing", 3.0), isolation="groups", wander=_WANDER)
    rows, columns = (
        fields.whole(terrain, key, count, high=_MAX_TILES) for key, count in (("num_rows", 10), ("num_cols", 20))
    )
    length, width = _tile_size(terrain)
    border, cell = fields.real(terrain, "border_size", 25.0), fields.real(terrain, "horizontal_scale", 0.1, low=0.001)
    size = (rows * length + 2 * border, columns * width + 2 * border)
    mesh = Terrain(size, cell, _STEEPNESS * cell, _RELIEF, "mesh" if kind == "mesh" else "height_field")
    points = _spawn_points(terrain, rows, columns)
    layout = Layout(min(length, width), points, jitter, isolation="groups", wander=_WANDER_ON_TILES)
    return replace(fields.GROUND, name="terrain", primitive=None, terrain=mesh), layout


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


def _spawn_points(terrain: ConfigView, rows: int, columns: int) -> int:
    if terrain.flag("center_robots", False):
        span = 2 * fields.whole(terrain, "center_span", 5)
        return int(min(span, rows) * min(span, columns))
    # A curriculum sends failing robots down a level, and an untrained policy fails them all.
    return columns if terrain.flag("curriculum", True) else rows * columns
