"""The page's form for another env count or GPU. It writes the command that plans for them, and plans nothing itself."""

from __future__ import annotations

from typing import Iterator

from simadvisor.job.options import MAX_ENVS
from simadvisor.report import pasting
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, prose, tag
from simadvisor.support import shell
from simadvisor.support.gpus import names as gpu_names

_MOST_GIB = 4096
_CHECK = "Run this in the folder where the report was made:"
_PLUGIN = "Add this to the training command that has `+advisor=on`. It prints the plan, and does not train:"
_WHY = "The overrides on this page hold only for its own env count and GPU. Others need a new plan."
_IN_PYTHON = "In Python, give `simadvisor.check` the same values as `num_envs` and `gpu`."


def form(data: Data) -> Markup:
    """A report of a task that `check` cannot name, such as a running one, gets the plugin's keys in place of flags."""
    again = data["again"]
    as_flags = again["check"] is not None
    start = shell.join(["simadvisor", "check", *again["check"]]) if as_flags else "advisor.mode=check"
    flag = "--num-envs " if as_flags else "advisor.num_envs="
    envs = _field("envs", data["num_envs"]["requested"], "a whole number of envs", MAX_ENVS, "numeric", data_flag=flag)
    fields = (
        tag("label", "Envs", envs),
        tag("label", "GPU", tag("select", *_cards(data, as_flags), id="card")),
        tag("label", "VRAM in GiB", _field("size", "", "the VRAM as a number of GiB", _MOST_GIB, "decimal")),
    )
    return tag(
        "section",
        tag("h2", "Plan for another env count or GPU"),
        tag("p", _WHY),
        tag("div", *fields, class_="fields"),
        tag("p", id="complaint", role="status", class_="error"),
        pasting.block(_CHECK if as_flags else _PLUGIN, [""], id="command", class_="wrapped"),
        "" if as_flags else tag("p", prose(_IN_PYTHON), class_="quiet"),
        id="trial",
        data_start=start,
        hidden="",
    )


def _field(name: str, value: object, what: str, most: int, keyboard: str, **more: str) -> Markup:
    rule = {"data_least": 1, "data_most": most, "data_complaint": f"Give {what}, from 1 to {most:,}."}
    return tag("input", id=name, value=value, inputmode=keyboard, aria_describedby="complaint", **rule, **more)


def _cards(data: Data, as_flags: bool) -> Iterator[Markup]:
    """Each option's value is its part of the command."""
    flag, named = "--gpu " if as_flags else "advisor.gpu=", data["again"]["gpu"]

    def option(label: str, gpu: str) -> Markup:
        words = flag + shell.quote(gpu) if as_flags else shell.quote(flag + shell.hydra_value(gpu))
        return tag("option", label, value=words)

    yield option(data["gpu"]["name"], named) if named else tag("option", "This machine's GPU", value="")
    yield tag("option", "Another size…", value=flag, id="by-size")
    for name, sizes in gpu_names.table().items():
        for label in [name] if len(sizes) == 1 else [f"{name} {round(size / 1024)}GB" for size in sorted(sizes)]:
            yield option(label, label)
