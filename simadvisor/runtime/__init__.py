"""What watches a real run: the guard, `run`, `diagnose` and `measure`.

Nothing here imports a simulator's module that the job has not imported itself.
"""

from __future__ import annotations
