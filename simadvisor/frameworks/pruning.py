"""Prunes a config to what the estimate depends on, so that a capture can be shared without the rest of it.

No list says which keys those are. Parts of the config are taken out, and stay out if it still reads as the same job.
"""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Any, Callable, Iterable, Iterator, Mapping, NamedTuple, Sequence

from simadvisor.config.tree import Route
from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.support.sharing import HIDDEN, shareable, without_credentials

_FEW = 8  # More alike parts than this, such as the blocks of a pile, are not tried one by one.

_Read = Callable[[Any], Job]


class _Kept(NamedTuple):
    """What stays of a config."""

    keys: set[Route]  # With all that lead to them.
    values: set[Route]  # The keys that keep their own value. The others get a stand-in.


def pruned(config: dict[str, Any], read: _Read) -> dict[str, Any]:
    """Returns JSON data that gives the same job and offers the same keys for changing its scene.

    A value stays if a stand-in for it changes the job or is refused, and a key if the job is different without it.
    """
    config = shareable(_with_urls_resolved(config, ConfigView(config), ()))
    if twins := _twins(config):
        with contextlib.suppress(AdvisorError):
            part = _part(config, _kept_like_twins(config, twins, read))
            if _outcome(read(part)) == _outcome(read(config)):
                return part
    return _part(config, _kept(config, read))


def meaning(job: Job) -> str:
    """Returns the same text for two jobs that get the same estimate."""
    return without_credentials(repr(replace(job, identity=None, target=None)))


def descendants(node: Any, route: Route = ()) -> Iterator[tuple[Route, Any]]:
    """Yields the route and the value of everything under `node`, parents first."""
    if isinstance(node, (dict, list)):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield (*route, key), child
            yield from descendants(child, (*route, key))


def _kept(config: dict[str, Any], read: _Read) -> _Kept:
    """First hides each value that the job does not depend on, and then takes out each such key."""
    wanted, nodes = _outcome(read(config)), dict(descendants(config))
    keys = set(nodes)
    values = {route for route, node in nodes.items() if not isinstance(node, (dict, list, type(None)))}

    def so_far() -> _Kept:
        return _Kept(_with_parents(keys | values), values)

    def is_same_job() -> bool:
        try:
            return _outcome(read(_part(config, so_far()))) == wanted
        except Exception:  # However a reader fails without them, it needs them.
            return False

    _drop(_groups(values, nodes), values, is_same_job)
    _drop(_groups(keys - _with_parents(values), nodes), keys, is_same_job)
    return so_far()


def _drop(groups: Sequence[list[Route]], kept: set[Route], is_same_job: Callable[[], bool]) -> None:
    """Takes out of `kept` the groups that make no difference: all at once, or else each half in the same way."""
    routes = {route for group in groups for route in group}
    kept -= routes
    if is_same_job():
        return
    kept |= routes
    if len(groups) > 1:
        middle = len(groups) // 2
        _drop(groups[:middle], kept, is_same_job)
        _drop(groups[middle:], kept, is_same_job)


def _groups(routes: Iterable[Route], nodes: Mapping[Route, Any]) -> list[list[Route]]:
    """Returns the routes that are tried together. The deepest come first, so a mapping follows all that it holds."""
    alike: dict[tuple[int, str, bool], list[Route]] = {}
    for route in sorted(routes, key=str):
        name = next(part for part in reversed(route) if isinstance(part, str))
        is_number = isinstance(nodes[route], (int, float))
        alike.setdefault((len(route), name, is_number), []).append(route)
    groups: list[list[Route]] = []
    for (_, _, is_number), group in alike.items():
        groups += [group] if is_number or len(group) > _FEW else [[route] for route in group]
    return sorted(groups, key=lambda group: (-len(group[0]), str(group[0])))


def _twins(config: dict[str, Any]) -> dict[Route, Route]:
    """Where many mappings side by side have the same keys, maps each route in the later ones to that in the first."""
    alike: dict[object, list[Route]] = {}
    nodes = dict(descendants(config))
    for route, node in nodes.items():
        if isinstance(node, dict) and isinstance(route[-1], str):
            form = tuple((below, type(child)) for below, child in descendants(node))
            alike.setdefault((route[:-1], form), []).append(route)
    twins = {}
    for first, *others in alike.values():
        if len(others) >= _FEW:
            inside = [(), *dict(descendants(nodes[first]))]
            twins.update({(*other, *below): (*first, *below) for other in others for below in inside})
    return twins


def _kept_like_twins(config: dict[str, Any], twins: Mapping[Route, Route], read: _Read) -> _Kept:
    """Prunes a config that has only the first of its twins, which is far quicker, and keeps the same of the others."""
    firsts = dict(descendants(config)).keys() - twins.keys()
    found = _kept(_part(config, _Kept(firsts | {()}, firsts)), read)

    def with_twins(routes: set[Route]) -> set[Route]:
        return routes | {route for route, first in twins.items() if first in routes}

    return _Kept(with_twins(found.keys), with_twins(found.values))


def _outcome(job: Job) -> tuple[object, ...]:
    """Returns what pruning must not change: the job, and its editor's answer to each kind of change."""
    editor = job.editor
    edits = [editor.scene_offset(1.0), editor.spacing(1.5), editor.spawn_points(64), editor.env_ids()]
    for actor in sorted(job.scene.actors, key=lambda one: not (one.articulated or one.terrain))[:_FEW]:
        edits += [editor.self_collision_off(actor.name), editor.actor_offset(actor.name, 1.0)]
        if actor.terrain:
            edits.append(editor.coarser_terrain(actor.name, 2))
    comparable = [one and replace(one, unseen=()) for one in edits]  # Those are functions, and new each time.
    # A capture stores its own engine, and its scene settles the notes on the config's.
    return meaning(replace(job, engine=physx.MEASURED, scene_notes=())), comparable


def _with_urls_resolved(node: Any, view: ConfigView, route: Route) -> Any:
    """Resolves each URL, so that the keys from which it is put together, such as a password, can be left out."""
    if isinstance(node, dict):
        return {key: _with_urls_resolved(child, view, (*route, key)) for key, child in node.items()}
    if isinstance(node, list):
        return [_with_urls_resolved(child, view, (*route, index)) for index, child in enumerate(node)]
    with contextlib.suppress(AdvisorError):
        value = view.get(".".join(map(str, route))) if "${" in str(node) else None
        if isinstance(value, str) and "://" in value:
            return value
    return node


def _with_parents(routes: set[Route]) -> set[Route]:
    return {route[:end] for route in routes for end in range(len(route) + 1)} | {()}


def _part(node: Any, kept: _Kept, route: Route = ()) -> Any:
    """Returns a copy with only what is kept. An entry of a list cannot be taken out, so it becomes null."""
    if route not in kept.keys or node is None:
        return None
    if isinstance(node, dict):
        return {key: _part(one, kept, (*route, key)) for key, one in node.items() if (*route, key) in kept.keys}
    if isinstance(node, list):
        return [_part(one, kept, (*route, index)) for index, one in enumerate(node)]
    return node if route in kept.values else HIDDEN
