"""The scene files, calibration files, reports and capture of the released commits still open and mean the same."""

import json

import jsonschema
import pytest
from public_surface import PACKAGE, TASKS
from record_release import CALIBRATED, CALIBRATION, FLOOR_ENVS, FLOOR_PATCHES, SAMPLES, SCENES, STORED

import simadvisor
from simadvisor.scene import capture, capture_file

LATEST = STORED / "93b7b7c"
RELEASES = pytest.mark.parametrize("folder", [STORED, LATEST], ids=["be4340c", "93b7b7c"])


@pytest.fixture(autouse=True)
def where_they_were_recorded(monkeypatch):
    monkeypatch.chdir(TASKS)


def stored_report(folder, name):
    return json.loads((folder / f"{name}.report.json").read_text())


def as_read(data):
    """Returns the part of a report that repeats its input, and so does not change with the model."""
    counts = ("source", "bodies", "collision_shapes", "collision_triangles")
    return {
        "task": (data["framework"], data["task"], data["basis"]),
        "envs": [data["num_envs"][key] for key in ("requested", "multiple_of", "minimum")],
        "capacities": {name: (one["key"], one["current"]) for name, one in data["buffers"].items()},
        "actors": {
            one["name"]: [one[key] for key in counts] for one in data["assets"] if one["source"] in ("file", "config")
        },
        "stand_ins": {one["name"]: one["source"] for one in data["assets"] if one["source"] in ("profile", "guess")},
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
@RELEASES
def test_a_scene_file_is_read_as_it_was(folder, name):
    assert as_read(simadvisor.check(TASKS / f"{name}.yaml").to_dict()) == as_read(stored_report(folder, name))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*(pytest.param(name, marks=pytest.mark.slow) for name in SAMPLES), *SCENES, "lab"])
@RELEASES
def test_a_calibration_file_is_still_a_floor(folder, name):
    def patches(envs, **options):
        data = simadvisor.check(CALIBRATED[name], num_envs=envs, cap=False, **options).to_dict()
        assert "stale-calibration" not in [finding["code"] for finding in data["findings"]]
        return data["buffers"]["patches"]

    file = folder / CALIBRATION.name
    floored = patches(FLOOR_ENVS, calibration=file)
    assert patches(FLOOR_ENVS)["recommended"] < FLOOR_PATCHES <= floored["expected"] <= floored["planned"]
    assert patches(2 * FLOOR_ENVS, calibration=file)["expected"] >= 1.99 * FLOOR_PATCHES


@pytest.mark.parametrize("file", sorted(STORED.rglob("*.report.json")), ids=lambda file: str(file.relative_to(STORED)))
def test_a_report_fits_todays_schema(file):
    """So a field that is added to the schema must not be `required`."""
    schema = json.loads((PACKAGE / "report" / "report.schema.json").read_text(encoding="utf-8"))
    jsonschema.Draft202012Validator(schema).validate(json.loads(file.read_text()))


@pytest.mark.slow
def test_a_capture_of_the_first_format_opens_whole():
    data = simadvisor.check(STORED / "arm.capture", num_envs=1000, gpu="24GiB").to_dict()
    assert (data["framework"], data["task"], data["basis"]) == ("isaaclab", "Sample-Arm", "capture")
    assert {one["name"]: (one["bodies"], one["collision_shapes"]) for one in data["assets"]} == {
        "robot": (10, 10),
        "cabinet": (5, 26),
        "object": (1, 1),
    }
    assert data["buffers"]["patches"]["current"] == 163840
    assert as_read(data) == as_read(stored_report(LATEST, "capture"))


def test_every_value_in_that_capture_is_read():
    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], value) for key, value in old.items())
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    file = STORED / "arm.capture"
    again = capture.encode(capture.read(file, capture_file.read_layout(file)))
    for name, content in capture_file.unpack(file, *again).items():
        assert holds(json.loads(again[name]), json.loads(content)) if name.endswith(".json") else again[name] == content
