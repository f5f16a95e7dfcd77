"""The part of a config that the estimate needs, found by reading the config again without each of its other parts."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Any, Callable, Iterable, Iterator, Mapping, Sequence

from simadvisor.config.tree import Route
from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.support.sharing import HIDDEN, shareable, without_credentials

_FEW = 8  # More alike parts than this, such as the blocks of a pile, are not tried one by one.


def meaning(job: Job) -> str:
    """Returns the same text for two jobs that get the same estimate."""
    return without_credentials(repr(replace(job, identity=None, target=None)))


def needed_part(config: dict[str, Any], read: Callable[[Any], Job]) -> dict[str, Any]:
    """Returns JSON data that gives the same job and offers the same keys for changing its scene.

    A value stays if a stand-in for it changes the job or is refused, and a key if the job is different without it.
    """
    config = shareable(_with_urls_resolved(config, ConfigView(config), ()))
    twins = _twins(config)
    if twins:
        sample = {route for route, _ in descendants(config)} - twins.keys()
        with contextlib.suppress(AdvisorError):
            found = _needed(_part(config, (), sample | {()}, sample), read)
            keys, values = (kept | {route for route, first in twins.items() if first in kept} for kept in found)
            if _outcome(read(part := _part(config, (), keys, values))) == _outcome(read(config)):
                return part
    return _part(config, (), *_needed(config, read))


def _needed(config: dict[str, Any], read: Callable[[Any], Job]) -> tuple[set[Route], set[Route]]:
    """Returns the routes whose keys are needed, and those whose values are."""
    wanted, nodes = _outcome(read(config)), dict(descendants(config))
    keys = set(nodes)
    values = {route for route, node in nodes.items() if not isinstance(node, (dict, list, type(None)))}

    def drop(groups: Sequence[list[Route]], kept: set[Route]) -> None:
        routes = {route for group in groups for route in group}
        kept -= routes
        with contextlib.suppress(Exception):  # However a reader fails without them, it needs them.
            if _outcome(read(_part(config, (), _with_parents(keys | values), values))) == wanted:
                return
        kept |= routes
        if len(groups) > 1:
            drop(groups[: len(groups) // 2], kept)
            drop(groups[len(groups) // 2 :], kept)

    drop(_grouped(values, nodes), values)
    drop(_grouped(keys - _with_parents(values), nodes), keys)
    return _with_parents(keys | values), values


def _twins(config: dict[str, Any]) -> dict[Route, Route]:
    """Where many mappings side by side have the same keys, maps each route in the later ones to that in the first."""
    alike: dict[tuple[Route, tuple[tuple[Route, type], ...]], list[Route]] = {}
    for route, node in descendants(config):
        if isinstance(node, dict) and isinstance(route[-1], str):
            form = tuple((below, type(child)) for below, child in descendants(node))
            alike.setdefault((route[:-1], form), []).append(route)
    return {
        (*route, *below): (*first, *below)
        for (_, form), (first, *others) in alike.items()
        if len(others) >= _FEW
        for route in others
        for below in ((), *(below for below, _ in form))
    }


def descendants(node: Any, route: Route = ()) -> Iterator[tuple[Route, Any]]:
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield (*route, key), child
        yield from descendants(child, (*route, key))


def _outcome(job: Job) -> tuple[object, ...]:
    editor = job.editor
    ways = [editor.scene_offset(1.0), editor.spacing(1.5), editor.spawn_points(64), editor.env_ids()]
    for actor in sorted(job.scene.actors, key=lambda one: not (one.articulated or one.terrain))[:_FEW]:
        ways += [editor.self_collision_off(actor.name), editor.actor_offset(actor.name, 1.0)]
        ways += [editor.coarser_terrain(actor.name, 2)] if actor.terrain else []
    # A capture has its own word on the engine and on what the scene holds.
    return meaning(replace(job, engine=physx.MEASURED, scene_notes=())), [
        way and replace(way, unseen=()) for way in ways
    ]


def _with_urls_resolved(node: Any, view: ConfigView, route: Route) -> Any:
    """Otherwise the keys that hold a URL's password would be needed in order to put it together."""
    if isinstance(node, dict):
        return {key: _with_urls_resolved(child, view, (*route, key)) for key, child in node.items()}
    if isinstance(node, list):
        return [_with_urls_resolved(child, view, (*route, index)) for index, child in enumerate(node)]
    with contextlib.suppress(AdvisorError):
        value = view.get(".".join(map(str, route))) if "${" in str(node) else None
        if isinstance(value, str) and "://" in value:
            return value
    return node


def _grouped(routes: Iterable[Route], nodes: Mapping[Route, Any]) -> list[list[Route]]:
    """Returns what is tried together, with a mapping after all that it holds."""
    alike: dict[tuple[int, str, bool], list[Route]] = {}
    for route in sorted(routes, key=str):
        name = next(part for part in reversed(route) if isinstance(part, str))
        alike.setdefault((-len(route), name, isinstance(nodes[route], (int, float))), []).append(route)
    groups = [
        one
        for (_, _, numbers), group in alike.items()
        for one in ([group] if numbers or len(group) > _FEW else ([route] for route in group))
    ]
    return sorted(groups, key=lambda group: (-len(group[0]), str(group[0])))


def _with_parents(routes: set[Route]) -> set[Route]:
    return {route[:end] for route in routes for end in range(len(route) + 1)} | {()}


def _part(node: Any, route: Route, keys: set[Route], values: set[Route]) -> Any:
    """An entry of a list cannot be taken out, so it is null."""
    if route not in keys or node is None:
        return None
    if isinstance(node, dict):
        return {key: _part(one, (*route, key), keys, values) for key, one in node.items() if (*route, key) in keys}
    if isinstance(node, list):
        return [_part(one, (*route, index), keys, values) for index, one in enumerate(node)]
    return node if route in values else HIDDEN
