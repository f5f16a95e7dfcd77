"""What the user may ask for, the same on the command line, in the plugin and in Python."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Callable, Mapping

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.job.backends import BACKENDS, GYM_KEYS, GYM_MULTIPLIER, GYM_PAIRS, MJWARP_KEYS, backend_in
from simadvisor.scene.spec import LAYOUT_PARSERS
from simadvisor.support.units import parse_count, parse_env_count, parse_flag, parse_real, parse_size

Parser = Callable[[object, str], Any]  # Checks a value. It also takes the value's name, for an error.


def within(parse: Parser, low: float, high: float) -> Parser:
    def checked(value: object, what: str) -> Any:
        number = parse(value, what)
        if not low <= number <= high:
            raise AdvisorError(f"{what} must be from {low:,.10g} to {high:,.10g}, but is {number:,.10g}.")
        return number

    return checked


CAPACITY_PARSERS: dict[str, Parser] = {
    **dict.fromkeys((*physx.DEFAULTS, *MJWARP_KEYS), parse_count),
    GYM_PAIRS: within(parse_count, 1, 2**32),
    GYM_MULTIPLIER: within(parse_real, 0.01, 10_000),
}


def _text(value: object, what: str) -> str:
    if isinstance(value, (bool, Mapping, list, tuple)) or not str(value):
        raise AdvisorError(f"{what} must be text, but is `{value}`.")
    return str(value)


def _backend(value: object, what: str) -> str:
    name = backend_in(_text(value, what))
    if name is None:
        raise AdvisorError(f"{what} must be one of {', '.join(BACKENDS)}, but is `{value}`.")
    return name


def _mapping(value: object, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise AdvisorError(f"{what} must map names to values, but is `{value}`.")
    return value


def _assets(value: object, what: str) -> dict[str, str]:
    return {str(name): _text(path, f"The path of asset `{name}`") for name, path in _mapping(value, what).items()}


def _capacities(value: object, what: str) -> dict[str, float]:
    for key in _mapping(value, what):
        if key not in CAPACITY_PARSERS:
            like_gym = not str(key).startswith("gpu") and did_you_mean(str(key), (*GYM_KEYS, *MJWARP_KEYS))
            raise AdvisorError(f"There is no capacity `{key}`.{like_gym or did_you_mean(str(key), physx.DEFAULTS)}")
    return {key: CAPACITY_PARSERS[key](count, f"`{key}`") for key, count in _mapping(value, what).items()}


def _codes(value: object, what: str) -> tuple[str, ...]:
    entries = value if isinstance(value, (list, tuple)) else [value]
    return tuple(code.strip() for entry in entries for code in _text(entry, what).split(","))


def _option(parse: Parser, default: Any = None) -> Any:
    return field(default=default, metadata={"parse": parse})


@dataclass(frozen=True)
class Options:
    """Checked options. None means: as the target says. Sizes are bytes and lengths metres."""

    num_envs: int | None = _option(parse_env_count)
    gpu: str | None = _option(_text)
    physx_version: str | None = _option(_text)
    backend: str | None = _option(_backend)
    lower: bool = _option(parse_flag, True)
    cap: bool = _option(parse_flag, True)
    multiple_of: int | None = _option(parse_env_count)  # The learner's rule for the count, beside any that was read.
    assets: Mapping[str, str] = field(default_factory=dict, metadata={"parse": _assets})
    asset_root: str | None = _option(_text)
    download: bool = _option(parse_flag, False)
    scene: str | None = _option(_text)  # A scene file whose actors replace those of the target.
    capacities: Mapping[str, Any] = field(default_factory=dict, metadata={"parse": _capacities})  # By keys' last parts.
    spacing: float | None = _option(LAYOUT_PARSERS["spacing"])
    spawn_points: int | None = _option(LAYOUT_PARSERS["spawn_points"])
    spawn_jitter: float | None = _option(LAYOUT_PARSERS["spawn_jitter"])
    isolation: str | None = _option(LAYOUT_PARSERS["isolation"])
    env_id_bits: int | None = _option(LAYOUT_PARSERS["env_id_bits"])
    host_memory: int | None = _option(parse_size)
    camera_memory: int | None = _option(parse_size)
    learner_memory: int | None = _option(parse_size)
    calibration: str | None = _option(_text)
    silence: tuple[str, ...] = _option(_codes, ())
    fail_on: tuple[str, ...] = _option(_codes, ())  # What else makes the exit status 1.
    remember: bool = _option(parse_flag, True)  # Use the captures and peaks of earlier runs on this machine.
    python: str | None = _option(_text)  # The interpreter that loads a task which is named by its ID.
    rl_library: str | None = _option(_text)  # The learner of such a task.


def parse_options(values: Mapping[str, Any]) -> Options:
    """Checks options as the user wrote them. A value of None is left at its default."""
    parsers = {option.name: option.metadata["parse"] for option in fields(Options)}
    for name in values:
        if name not in parsers:
            raise AdvisorError(f"There is no option `{name}`.{did_you_mean(str(name), parsers)}")
    return Options(**{name: parsers[name](value, f"`{name}`") for name, value in values.items() if value is not None})
