"""`simadvisor inspect`: the bodies and collision shapes in one asset."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any, Sequence

from simadvisor.cli.arguments import ASSET_ROOT_HELP, FORMAT_HELP, SILENCE_HELP, emit, report_output
from simadvisor.engines import physx
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.findings import on_geometry
from simadvisor.errors import AdvisorError
from simadvisor.job.options import parse_options
from simadvisor.report import findings
from simadvisor.report.findings.input_notes import from_notes
from simadvisor.report.screen import Screen
from simadvisor.scene.assets import urls
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.model import Asset, Shape
from simadvisor.scene.assets.read import read
from simadvisor.scene.assets.summary import count_triangles
from simadvisor.support import outputs
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import plain

_SCHEMA = 1
_ROWS = 30  # The most bodies that the text lists.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("asset", metavar="ASSET", help="a USD, URDF, MJCF or mesh file, or its URL")
    add("--format", choices=("text", "json"), default="text", help=FORMAT_HELP)
    add("-o", "--output", metavar="FILE", help="write the report to FILE")
    add("--asset-root", metavar="DIR", help=ASSET_ROOT_HELP)
    add("--download", action="store_true", help="allow downloading the asset and the files that it refers to")
    add("--silence", action="append", metavar="CODE", help=SILENCE_HELP)
    add("--physx-version", metavar="V", help=f"PhysX's version, such as 5.3.1 (default: {physx.MEASURED.name})")


def run(args: argparse.Namespace) -> int:
    engine = physx.parse_version(args.physx_version) if args.physx_version else physx.MEASURED
    with outputs.protecting(report_output(args.output, args.format)) as inputs:
        finder = Finder((), args.asset_root, args.download)
        found = finder.find(args.asset)
        if not found and urls.is_url(args.asset):
            advice = f"`{urls.redacted(args.asset)}` is not on this disk. Pass `--asset-root DIR` or `--download`."
            raise AdvisorError(next(iter(finder.failures.values()), advice))
        path = found or Path(args.asset)
        asset = read(path, finder)
        inputs.update(asset.files)
    silence = parse_options({"silence": args.silence}).silence
    report = shareable(_report(path, asset, cook(asset, engine), silence))
    emit(json.dumps(report, indent=2) if args.format == "json" else _text(report), args.output)
    return 0


def _report(path: Path, asset: Asset, colliders: Sequence[Collider], silence: Sequence[str]) -> dict[str, Any]:
    hulls = Counter(collider.body for collider in colliders if collider.kind == "convex_hull")
    shapes: dict[int, list[Shape]] = {}
    for shape in asset.shapes:
        shapes.setdefault(shape.body, []).append(shape)
    found = on_geometry(asset, colliders, {body.actor: str(path) for body in asset.bodies})
    return {
        "schema": _SCHEMA,
        "name": path.stem,
        "source": "file",
        "path": str(path),
        "bodies": sum(body.motion != "static" for body in asset.bodies),
        "collision_shapes": len(asset.shapes) + asset.missing_shapes,
        "convex_hulls": sum(hulls.values()),
        "collision_triangles": count_triangles(asset.shapes),
        "convex_hulls_estimated": any(collider.guessed for collider in colliders),
        "missing_shapes": asset.missing_shapes,
        "shapes_by_type": _tally([one.approximation if one.kind == "mesh" else one.kind for one in asset.shapes]),
        "engine_shapes_by_type": _tally([collider.kind for collider in colliders]),
        "joints": len(asset.joints),
        "articulations": [
            {
                "root": asset.bodies[tree.root].name,
                "links": len(tree.joints) + 1,
                "degrees_of_freedom": sum(len(asset.joints[joint].axes) for joint in tree.joints),
                "fixed": tree.fixed,
                "self_collision": tree.self_collision,
            }
            for tree in asset.articulations
        ],
        "body_details": [
            {
                "name": body.name,
                "motion": body.motion,
                "collision_shapes": len(shapes.get(index, ())),
                "convex_hulls": hulls[index],
                "collision_triangles": count_triangles(shapes.get(index, ())),
            }
            for index, body in enumerate(asset.bodies)
        ],
        "assumptions": [note.message for note in asset.notes if note.code == "assumed"],
        "findings": [asdict(one) for one in findings.without((*from_notes(asset.notes), *found), silence)],
    }


def _tally(kinds: list[str]) -> dict[str, int]:
    return dict(Counter(kinds).most_common())


def _text(report: dict[str, Any]) -> str:
    def listed(key: str) -> str:
        counts = ", ".join(f"{count:,} {kind.replace('_', ' ')}" for kind, count in report[key].items())
        return counts.replace(" none", " triangle mesh") or "none"

    missing = f", {report['missing_shapes']:,} missing" if report["missing_shapes"] else ""
    estimated = " (estimated)" if report["convex_hulls_estimated"] else ""
    lines = [
        report["path"],
        f"  bodies               {report['bodies']:,}",
        f"  joints               {report['joints']:,}",
        f"  collision shapes     {report['collision_shapes']:,} ({listed('shapes_by_type')}{missing})",
        f"  collision triangles  {report['collision_triangles']:,}",
        f"  convex hulls         {report['convex_hulls']:,}{estimated}",
        f"  shapes in PhysX      {listed('engine_shapes_by_type')}",
    ]
    for tree in report["articulations"]:
        size = f"{tree['links']:,} links, {tree['degrees_of_freedom']:,} DoF"
        base, touching = "fixed" if tree["fixed"] else "floating", "on" if tree["self_collision"] else "off"
        lines.append(f"  articulation         {tree['root']}: {size}, {base}, self-collision {touching}")
    lines += _table([body for body in report["body_details"] if body["collision_shapes"]])
    lines += ["", *(f"assumed: {text}" for text in report["assumptions"])] if report["assumptions"] else []
    found = Screen(colour=False)
    found.findings(report["findings"], every=True)
    return "\n".join([*map(plain, lines), "", str(found)]).rstrip("\n")


def _table(bodies: list[dict[str, Any]]) -> list[str]:
    """Lists the bodies with the most shapes first."""
    bodies = sorted(bodies, key=lambda body: -max(body["collision_shapes"], body["convex_hulls"]))
    lines = ["", "  shapes  hulls  triangles  body"] if bodies else []
    for body in bodies[:_ROWS]:
        counts = f"{body['collision_shapes']:8,} {body['convex_hulls']:6,} {body['collision_triangles']:10,}"
        lines.append(f"{counts}  {body['name']}" + ("" if body["motion"] == "dynamic" else f" ({body['motion']})"))
    return lines + ([f"  and {len(bodies) - _ROWS:,} more; `--format json` lists all"] if len(bodies) > _ROWS else [])
