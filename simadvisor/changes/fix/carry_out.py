"""One fix, from a task and the codes of its changes to the files and the overrides."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Sequence

import numpy as np

from simadvisor.changes import codes, commands, gains, trials
from simadvisor.changes.compare import weighed
from simadvisor.changes.edited_files import EditedFiles
from simadvisor.changes.edits import Shaper
from simadvisor.changes.fix import folder, rewriting, solids
from simadvisor.changes.fix.rewriting import Rewritten
from simadvisor.changes.fix.within_error import WithinError
from simadvisor.changes.proposal import Case, Wishes, matches
from simadvisor.changes.ways import Recipe, filtering, joined
from simadvisor.engines.physx.as_simulated import as_simulated
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.bench import Bench
from simadvisor.pipeline.study import Progress
from simadvisor.planning.analysis import Change
from simadvisor.planning.result import Planned, Result
from simadvisor.report.findings.model import leaf
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.build import Files, build

_NOTHING_SUITS = {
    codes.FEWER_HULLS: "no link that may be changed has more than one hull of one material",
    codes.PRIMITIVES: "no link that may be changed has from one to three hulls",
    codes.FILTER_PAIRS: "no robot touches itself",
    codes.SELF_COLLISION_OFF: "no robot touches itself",
    codes.SMALLER_OFFSET: "no contact offset is authored that could be halved",
    codes.ENV_IDS: "the envs have IDs already, or this engine has none",
    codes.WIDER_SPACING: f"the envs share spawn points, which `{codes.MORE_SPAWN_POINTS}` is for",
    codes.MORE_SPAWN_POINTS: f"each env has a place of its own, which `{codes.WIDER_SPACING}` is for",
    codes.COARSER_TERRAIN: "the ground is no fine mesh that anything touches",
}
_SPARED_HINT = " Fingertips, jaws, feet and links that hold an object are spared unless `--include` names them."


@dataclass(frozen=True)
class Request:
    folder: Path
    codes: tuple[str, ...] = ()  # With none, the best change is made.
    wishes: Wishes = field(default_factory=Wishes)
    max_error: float | None = None  # In metres.


@dataclass(frozen=True)
class Fix:
    before: Planned  # As `check` shows the task.
    changes: tuple[Change, ...]
    way: Edits
    assets: tuple[Rewritten, ...]
    files: tuple[Path, ...]
    words: tuple[str, ...]  # The target and overrides of the changed task,
    options: Options  # and its options.
    notes: tuple[str, ...]

    @property
    def check(self) -> list[str]:
        return [*self.words, *commands.flags_of(self.options)]


def carry_out(job: Job, options: Options, request: Request, bench: Bench, progress: Progress) -> Fix:
    """Raises AdvisorError, having written nothing, if a change cannot be made."""
    _refuse(job, request)
    shown = advise(job, options, progress=progress, bench=bench)
    # A remembered capture has no files, so changes are made to those of the config.
    before, plain = shown.planned, advise(job, replace(options, remember=False), bench=bench).planned
    assert before is not None and plain is not None and job.editor.words
    chosen = request.codes or (_best(weighed(shown, job, bench, progress=progress), plain),)
    if not set(chosen).isdisjoint(codes.OF_SHAPES):
        solids.qhull()
    spec = plain.job.scene
    files = EditedFiles(Files(spec, assets=bench.assets), plain.job.engine, bench.cooked)
    with np.errstate(all="ignore"):
        progress("making the changes")
        recipes = _recipes(_case(plain, files, bench, request.wishes), plain, chosen)
        shaper = Shaper() if request.max_error is None else WithinError(request.max_error)
        files.edit([one for recipe in recipes for one in recipe.rewrites], shaper)
        changes = tuple(_as_made(recipe, files, request) for recipe in recipes)
        progress("writing the assets")
        home = Path(os.path.abspath(request.folder))
        assets, written = _write(files, home, plain)
    way, words = joined([one.way for one in recipes]), job.editor.words
    for one in assets:
        ways = replace(gains.ways_of(plain), options=replace(options, **way.options))
        way += ways.loading(one.original, str(one.target))
        if spec.file and not way.settings:  # The file was itself the target.
            words = (str(request.folder / one.target.name), *words[1:])
    return Fix(
        before=before,
        changes=changes,
        way=way,
        assets=tuple(assets),
        files=tuple(request.folder / path.relative_to(home) for path in written),
        words=tuple(commands.with_settings(words, way)),
        options=replace(options, **way.options),
        notes=tuple(note for one in assets for note in one.notes),
    )


def _write(files: EditedFiles, home: Path, plain: Planned) -> tuple[list[Rewritten], list[Path]]:
    spec, edited = plain.job.scene, [file for file in files.edited.values() if file.edit]
    if not edited:
        return [], []
    finder = Finder(spec.search_dirs, spec.asset_root, spec.download)
    robots = [(file.path, dict(file.actor.loading.variants)) for file in edited]
    assets = [rewriting.rewrite(file, files, to, finder) for file, to in zip(edited, folder.targets(home, robots))]
    with folder.opened(home):
        for number, target in enumerate(folder.targets(home, robots)):
            if target != assets[number].target:  # Another run has taken its name meanwhile.
                assets[number] = rewriting.rewrite(edited[number], files, target, finder)
        contents = {path: text for one in assets for path, text in one.files.items()}
        return assets, folder.write_all(home, contents, [*plain.analysis.files, *finder.tried])


def _refuse(job: Job, request: Request) -> None:
    for code in request.codes:
        if code not in codes.ALL:
            hint = did_you_mean(code, codes.ALL) or f" The codes are {', '.join(codes.ALL)}."
            raise AdvisorError(f"There is no change `{code}`.{hint}")
    if job.scene.capture:
        raise AdvisorError(
            f"{job.scene.capture}: a capture holds the built scene, but not the files that it was made from. Give "
            "`fix` the task's config instead, such as a run's params/env.yaml or the Hydra config folder."
        )
    if job.recipe:
        raise AdvisorError(
            f"{job.task}: a ManiSkill task makes its scene in its code, which `fix` does not change. Give `fix` the "
            "robot's file, or a scene file with `framework: maniskill`."
        )
    if job.not_applicable:
        raise AdvisorError(f"There is nothing to fix. {job.not_applicable}")
    folder.check_folder(request.folder)


def _best(result: Result, plain: Planned) -> str:
    """Returns the best change that needs no edit of the task's code, or else the best."""
    assert result.planned is not None
    each = (result.offers or gains.rough_offers(result.planned)).each
    if not each:
        stand_ins = [row.name for row in plain.analysis.assets if row.source in ("profile", "guess")]
        hint = f" The file of `{stand_ins[0]}` was not read: pass `--asset {stand_ins[0]}=PATH`." if stand_ins else ""
        raise AdvisorError(f"No change to the scene is worth making here. `--change CODE` makes one even so.{hint}")
    return min(each, key=lambda one: bool(one.way.edits)).codes[0]


def _case(plain: Planned, files: EditedFiles, bench: Bench, wishes: Wishes) -> Case:
    engine = plain.job.engine
    scene = as_simulated(build(plain.job.scene, files), engine)
    case = Case(scene, cook(scene.model, engine, cooked=bench.cooked), engine, plain.analysis.figures, wishes)
    names = [actor.name for actor in scene.actors]
    if wishes.actor is not None and wishes.actor not in names:
        raise AdvisorError(f"The task has no actor `{wishes.actor}`.{did_you_mean(wishes.actor, names)}")
    links = case.links(names)
    for pattern in (*wishes.include, *wishes.spare):
        if not any(matches(link, [pattern]) for link in links):
            raise AdvisorError(f"No link with colliders matches `{pattern}`.{did_you_mean(pattern, map(leaf, links))}")
    return case


def _recipes(case: Case, plain: Planned, chosen: Sequence[str]) -> list[Recipe]:
    proposed = {one.change.code: one.change for one in trials.propose(case)}
    if codes.SELF_COLLISION_OFF in proposed:
        proposed[codes.FILTER_PAIRS] = filtering(proposed[codes.SELF_COLLISION_OFF])
    unread = [actor.name for actor in case.scene.stand_ins]
    files = (
        f" The file of `{unread[0]}` was not read: pass `--asset {unread[0]}=PATH` or `--download`." if unread else ""
    )
    recipes = []
    for code in dict.fromkeys(chosen):
        if code not in proposed:
            hint = (files or _SPARED_HINT) if code in codes.OF_SHAPES else ""
            raise AdvisorError(f"`{code}` does not apply: {_NOTHING_SUITS[code]}.{hint}")
        recipe = gains.ways_of(plain).recipe(proposed[code])
        if recipe is None:
            why = "URDF has no filters, so it needs USD, or MJCF outside Isaac Gym"
            why = why if code == codes.FILTER_PAIRS else "neither a key of its config nor an asset file can make it"
            raise AdvisorError(f"`{code}` cannot be made in this task: {why}.{files}")
        recipes.append(recipe)
    return recipes


def _as_made(recipe: Recipe, files: EditedFiles, request: Request) -> Change:
    code = recipe.change.code
    if code in codes.OF_SHAPES and not recipe.way.rewrites and request.max_error is not None:
        raise AdvisorError("A lone mesh file can only be given one hull, so `--max-error` cannot be kept to.")
    made = next((one for one in files.made if one.code == code), None)
    if made or not recipe.way.rewrites or recipe.way.settings:
        return made or recipe.change
    why = "no pair of links always touches, or comes near and never does" if code == codes.FILTER_PAIRS else None
    if code in codes.OF_SHAPES:
        within = "" if request.max_error is None else f" within {1000 * request.max_error:g} mm and"
        why = f"no link can be made simpler{within} without covering a collider of another material"
    raise AdvisorError(f"`{code}` would change nothing{f': {why}' if why else ''}.")
