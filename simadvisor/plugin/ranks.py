"""Keeps the ranks of one job from training with different env counts, as they would if only some were capped.

Each rank plans alone. Once PyTorch has joined them, they compare their plans through its store, which never waits.
"""

from __future__ import annotations

import os
import sys
from types import ModuleType
from typing import Any, Callable

from simadvisor.assets import urls
from simadvisor.live import patching
from simadvisor.planning.result import Result
from simadvisor.plugin import console
from simadvisor.support.ranks import rank
from simadvisor.support.terminal import plain

_TORCH = "torch.distributed.distributed_c10d"
_JOINED = "_update_default_pg"  # `init_process_group` calls it, under whichever name the script has imported that.
_UNCHANGED = "the script's own env count"

_jobs = 0  # That this process has advised.
_plan: str | None = None  # The last one's, until it has been compared.


def hold_together(result: Result | None, new_count: int | None) -> None:
    """Stops this rank, now or when it meets the others, unless they all agree.

    Args:
        result: What was planned, or None if the config could not be read.
        new_count: The env count that this rank has been given in place of the script's own, if any.
    """
    global _jobs, _plan
    _jobs, _plan = _jobs + 1, f"{new_count:,} envs" if new_count else _UNCHANGED
    will_compare = hasattr(sys.modules.get(_TORCH), _JOINED) and "MASTER_ADDR" in os.environ
    lack = _lack(result)
    if lack and not will_compare:
        _explain(f"it {lack}, so other ranks may get another env count", "Mend that")
        sys.exit(console.FAILED)
    patching.when_imported(_TORCH, _follow)


def _lack(result: Result | None) -> str | None:
    """Says what this rank has planned without, which another may have."""
    if result is None or (result.plan is None and not result.job.not_applicable):
        return "is not advised"
    rows = result.analysis.assets if result.analysis else ()
    unread = [row.name for row in rows if row.source in ("profile", "guess") and row.path and not urls.is_url(row.path)]
    if unread:
        return f"cannot read the file of `{unread[0]}`"
    if any(note.code in ("unread-asset", "missing-collider") for note in result.notes):
        return "cannot read all of the task's assets"
    return None


def _follow(torch: ModuleType) -> None:
    def joined(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        answer = original(*args, **kwargs)
        _compare(torch)
        return answer

    if hasattr(torch, _JOINED):
        patching.wrap(torch, _JOINED, joined)
        _compare(torch)  # skrl joins the ranks as it is imported.


def _compare(torch: ModuleType) -> None:
    global _plan
    if _plan is None or not torch.is_initialized():
        return
    own, _plan = _plan, None
    key = f"simadvisor/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}/{_jobs}"
    try:
        first = torch._get_default_store().compare_set(key, "", own).decode()
    except Exception as error:
        console.say(plain(f"simadvisor: the ranks' env counts could not be compared: {error!r}"))
        return
    if first != own:
        _explain(f"it has {own}, and another rank has {first}", "Give them the same files and the same `advisor.gpu`")
        console.exit_at_once(console.FAILED)  # The others wait for it, and Kit may hang with a scene that is running.


def _explain(cause: str, cure: str) -> None:
    advice = f"{cure}, or pass an env count that fits with `advisor.cap=false`."
    console.say(plain(f"simadvisor: stopping rank {rank()} with status {console.FAILED}, since {cause}. {advice}"))
