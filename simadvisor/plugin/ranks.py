"""Keeps the ranks of one job from training with different env counts, as they would if only some were capped.

Each rank plans alone. They then compare their plans through torchrun's store or PyTorch's, and none waits for another.
"""

from __future__ import annotations

import os
import sys
from datetime import timedelta
from types import ModuleType
from typing import Any, Callable

from simadvisor.planning.result import Result
from simadvisor.plugin import console, ending
from simadvisor.scene.assets import urls
from simadvisor.support import patching
from simadvisor.support.ranks import rank
from simadvisor.support.terminal import plain

_TORCH = "torch.distributed.distributed_c10d"
_JOINED = "_update_default_pg"  # `init_process_group` calls it, under whichever name the script has imported that.
_UNCHANGED = "the script's own env count"
_PATIENCE = timedelta(seconds=60)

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
    patching.when_imported(_TORCH, _follow)
    will_join = result is not None and result.job.multi_gpu and hasattr(sys.modules.get(_TORCH), _JOINED)
    lack = _lack(result)
    if lack and _plan is not None and not will_join:
        _explain(f"it {lack}, so other ranks may get another env count", "Mend that")
        ending.stop(console.FAILED)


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
        _compare(torch)


def _compare(torch: ModuleType) -> None:
    global _plan
    has_agent = os.environ.get("TORCHELASTIC_USE_AGENT_STORE") == "True"
    if _plan is None or not (has_agent or torch.is_initialized()):
        return
    own, _plan = _plan, None
    key = f"simadvisor/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}/{_jobs}"
    try:
        store = _agents_store() if has_agent else torch._get_default_store()
        first = store.compare_set(key, "", own).decode()
    except Exception as error:
        console.say(plain(f"simadvisor: the ranks' env counts could not be compared: {error!r}"))
        return
    if first != own:
        _explain(f"it has {own}, and another rank has {first}", "Give them the same files and the same `advisor.gpu`")
        console.exit_at_once(console.FAILED)  # The others wait for it, and Kit may hang with a scene that is running.


def _agents_store() -> Any:
    """torchrun serves it from before any rank starts."""
    address, port = os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"])
    return sys.modules["torch._C._distributed_c10d"].TCPStore(address, port, is_master=False, timeout=_PATIENCE)


def _explain(cause: str, cure: str) -> None:
    advice = f"{cure}, or pass an env count that fits with `advisor.cap=false`."
    console.say(plain(f"simadvisor: stopping rank {rank()} with status {console.FAILED}, since {cause}. {advice}"))
