"""Small scenes, and their reports checked against the published schema."""

import itertools
import json

import jsonschema
import pytest
import yaml

from simadvisor import frameworks, report
from simadvisor.advise import advise
from simadvisor.findings import pinned_memory
from simadvisor.options import parse_options

ROOMY = {"gpu_found_lost_aggregate_pairs_capacity": 2**16, "gpu_total_aggregate_pairs_capacity": 2**16}
BLOCKS = {
    "ground": {"shape": "plane"},
    "block": {"shape": "box", "size": 0.1, "position": [0, 0, 0.05], "grid": {"count": [2, 2], "pitch": 0.3}},
}


@pytest.fixture(autouse=True)
def ample_ram(monkeypatch):
    monkeypatch.setattr(pinned_memory, "host_ram", lambda: 2**44)


@pytest.fixture(scope="session")
def as_json(repo):
    """Returns a result's JSON as a reader would get it. No field may be missing from the schema."""

    def closed(node):
        if isinstance(node, dict) and "required" in node and "properties" in node:
            node["additionalProperties"] = False
        return node

    schema = json.loads((repo / "simadvisor/report/report.schema.json").read_text(), object_hook=closed)
    jsonschema.Draft202012Validator.check_schema(schema)

    def convert(result):
        data = report.to_json(result)
        assert json.loads(json.dumps(data, allow_nan=False)) == data
        jsonschema.Draft202012Validator(schema).validate(data)
        return data

    return convert


@pytest.fixture(scope="session")
def run():
    def advised(target, *overrides, **options):
        return advise(frameworks.load(str(target), list(overrides)), parse_options(options))

    return advised


@pytest.fixture(scope="session")
def check(run, as_json):
    return lambda *args, **options: as_json(run(*args, **options))


@pytest.fixture(scope="session")
def scene(tmp_path_factory):
    """Writes a scene file. By default it is healthy: four blocks on the ground in each of 1,024 envs."""
    folder = tmp_path_factory.mktemp("scenes")  # One folder, so that scenes with the same actors share an analysis.
    numbers = itertools.count()

    def write(capacities=(), **keys):
        path = folder / f"scene{next(numbers)}.yaml"
        base = {"simadvisor_scene": 1, "name": "blocks", "num_envs": 1024, "actors": BLOCKS}
        path.write_text(yaml.safe_dump({**base, "capacities": {**ROOMY, **dict(capacities)}, **keys}))
        return path

    return write


@pytest.fixture(scope="session")
def found():
    """Returns the findings with one code."""
    return lambda data, code: [one for one in data["findings"] if one["code"] == code]


@pytest.fixture(scope="session")
def arm(check):
    return check("decomposed_arm", gpu="RTX 3070", num_envs=4096)
