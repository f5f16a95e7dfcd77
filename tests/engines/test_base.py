"""The seam is enough: an engine that shares nothing with PhysX is planned for and reported on."""

from dataclasses import dataclass, replace

import pytest

from simadvisor import engines, frameworks, report
from simadvisor.changes.compare import with_what_if
from simadvisor.engines.base import Analysis, Buffer, Demand, Engine, EngineMemory
from simadvisor.job.options import Options
from simadvisor.job.settings import Settings
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.estimate import Reader
from simadvisor.report import phrases
from simadvisor.support.notes import Note
from simadvisor.support.units import MIB

ROWS = Buffer("rows", "max_rows", "rows", "One env's constraints.", "solver", default=8, scope="env")


@dataclass(frozen=True)
class Rows(Demand):
    shapes: int
    peaks: tuple = ()
    buffers = (ROWS,)
    error, contradicted, dofs, geometry_bytes = 1.0, False, 0, 0

    def expected(self, num_envs):
        return {"rows": max([4 * self.shapes, *(peak.value for peak in self.peaks)])}

    def recommended(self, num_envs):
        return {"rows": 2 * self.expected(num_envs)["rows"]}

    plausible, packed = expected, recommended

    def memory(self, num_envs, capacities):
        return EngineMemory(0, MIB * num_envs * capacities["max_rows"] // 64, 0, 0)


@dataclass(frozen=True)
class Toy(Engine):
    buffers = {"rows": ROWS}  # noqa: RUF012
    name, assumption, log_table = "Toy 1", Note("assumed", "The engine is Toy 1."), None

    def analyse(self, kinds, cooked, progress):
        return Analysis(len(kinds[0].scene.model.shapes), ())

    def demand(self, analysis, peaks=()):
        return Rows(analysis.figures, tuple(peaks))


@pytest.fixture
def planned(scene, monkeypatch):
    monkeypatch.setitem(engines.BUFFERS, "rows", ROWS)
    monkeypatch.setitem(phrases.LABELS, "rows", ROWS.label)
    settings = Settings({"max_rows": 8}, {"max_rows": "solver.max_rows"}, "num_envs")
    job = replace(frameworks.load(str(scene())), engine=Toy(), settings=settings)
    return lambda **options: report.to_json(with_what_if(advise(job, Options(**options)), job, Reader()))


def test_its_buffer_is_raised_in_its_own_words(planned):
    data = planned(gpu="24GiB")
    assert (data["engine"], data["verdict"], data["overrides"]) == ("Toy 1", "adjusted", ["solver.max_rows=40"])
    assert "solver.max_rows=40" in report.to_text(data, verbose=True) and "max_rows" in report.to_html(data)


def test_its_memory_caps_the_env_count(planned):
    data = planned(gpu="4GiB", num_envs=16384)
    assert data["verdict"] == "capped" and data["memory"]["planned"]["total_device"] <= data["gpu"]["budget"]
    assert data["buffers"]["rows"]["planned"] == 40
