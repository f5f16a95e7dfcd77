"""Describes the installed simadvisor's public surface, as sets of one-line facts.

An addition only adds facts, while a removal or a change loses one. The same code describes the released commit and
today's, so it asks as a user would. Each function runs in a folder that `write_inputs` has filled.
"""

import argparse
import ast
import contextlib
import inspect
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest import mock

import yaml

import simadvisor
from simadvisor.cli import main

PACKAGE = Path(simadvisor.__file__).parent
TASKS = Path(__file__).resolve().parent / "tasks"
OVERFLOW = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!\n"
BLOCK = {"ground": {"shape": "plane"}, "block": {"shape": "box", "size": 0.1}}
SCENE = {"simadvisor_scene": 1, "num_envs": 64, "actors": BLOCK, "capacities": {"gpu_max_rigid_contact_count": 4096}}
APP = """
import hydra
options = {} if hydra.__version__.startswith("1.1") else {"version_base": None}
hydra.main(config_path=".", config_name="scene", **options)(lambda config: print("TRAINED"))()
"""
ROBOT = """<robot name="r">
<link name="a"><collision><geometry><box size="1 1 1"/></geometry></collision></link>
<link name="b"><collision><geometry><mesh filename="gone.stl"/></geometry></collision></link>
<joint name="j" type="continuous"><parent link="a"/><child link="b"/></joint>
</robot>"""
OPTIONS = {
    "num_envs": 32,
    "gpu": "24GiB",
    "physx_version": "5.6.1",
    "lower": False,
    "cap": False,
    "assets": {"block": "robot.urdf"},
    "asset_root": ".",
    "download": False,
    "scene": "scene.yaml",
    "capacities": {"gpu_max_rigid_patch_count": 4096},
    "spacing": 4,
    "spawn_points": 16,
    "spawn_jitter": 0.1,
    "isolation": "env_ids",
    "env_id_bits": 4,
    "host_memory": "1GiB",
    "camera_memory": "1GiB",
    "learner_memory": "1GiB",
    "calibration": "floors.yaml",
    "silence": ["buffer-waste"],
}


def write_inputs():
    files = {
        "scene.yaml": yaml.safe_dump(SCENE),
        "app.py": APP,
        "robot.urdf": ROBOT,
        "floors.yaml": "version: 1\nobservations: []\n",
        "run.log": OVERFLOW.format(9000) + OVERFLOW.replace("Patch", "Contact").format(9000),
    }
    for name, text in files.items():
        Path(name).write_text(text)


def command(*words):
    """Returns the exit status and what was printed on stdout."""
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        try:
            return main([str(word) for word in words]), out.getvalue()
        except SystemExit as end:
            return end.code, out.getvalue()


def train(*words):
    return subprocess.run([sys.executable, "app.py", *words], capture_output=True, text=True, timeout=300)


def commands_and_flags():
    for name in re.findall(r"^  ([a-z-]+) ", command("--help")[1], re.MULTILINE):
        yield f"{name} is a command"
        with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
            command(name, "--help")
        for call in print_help.call_args_list:
            yield from (f"{name} {fact}" for fact in _arguments(call.args[0]._actions))


def _arguments(actions):
    positional = [action for action in actions if not action.option_strings]
    needed = [action for action in actions if action.required and action.nargs not in ("*", "?")]
    yield f"needs {len(needed)} arguments"
    for place, action in enumerate(positional, 1):
        yield f"takes {action.nargs or 1} as argument {place}"
    for action in actions:
        for flag in action.option_strings:
            yield f"{flag} takes {1 if action.nargs is None else action.nargs} values"
            yield from (f"{flag} is {other}" for other in action.option_strings if flag < other)
            yield from (f"{flag} accepts {choice}" for choice in action.choices or ())
            if action.nargs != 0 and action.default is not None:
                yield f"{flag} defaults to {action.default}"
            if isinstance(action, argparse._AppendAction):
                yield f"{flag} may be repeated"


def plugin_keys():
    config = yaml.safe_load(train("+advisor=on", "--cfg", "all").stdout)
    yield from (f"advisor.{key} defaults to {json.dumps(value)}" for key, value in config["advisor"].items())
    yield from (f"hydra.callbacks.{name} is {one['_target_']}" for name, one in config["hydra"]["callbacks"].items())


def plugin_exit_statuses():
    every_option = [f"++advisor.{key}={json.dumps(value)}".replace('"', "") for key, value in OPTIONS.items()]
    runs = {
        "off": ["+advisor=off", "advisor.mode=check"],
        "check, with every option": ["+advisor=on", "advisor.mode=check", "advisor.report_dir=saved", *every_option],
        "check, with bad input": ["+advisor=on", "advisor.mode=check", "advisor.gpu=x"],
        "apply, with bad input": ["+advisor=on", "advisor.gpu=x"],
        "apply, where nothing fits": ["+advisor=on", "advisor.gpu=64MiB"],
    }
    for mode in ("apply", "report", "strict", "check"):
        runs[f"{mode}, with an overflow"] = ["+advisor=on", f"advisor.mode={mode}", "num_envs=8192"]
    for name, words in runs.items():
        done = train(*words)
        yield f"{name}: exits {done.returncode}, trains: {'TRAINED' in done.stdout}, advises: {_advised(done)}"
    yield from (f"a run saves a {file.suffix} report" for file in Path("saved").iterdir())


def _advised(done):
    return bool(done.stderr) and "NOT ADVISED" not in done.stderr and "simadvisor" in done.stderr


def exit_statuses():
    lines = (
        *("", "--version", "--help", "nonsense", "doctor", "explain", "explain nonsense"),
        *("check scene.yaml", "check scene.yaml num_envs=8192", "check scene.yaml --gpu 64MiB", "check gone.yaml"),
        *("check --nonsense", "inspect robot.urdf", "inspect gone.urdf", "diagnose run.log", "diagnose gone.log"),
        *("measure scene.yaml", "measure scene.yaml --verify", "measure scene.yaml num_envs=8192 --as-configured"),
        *("measure scene.yaml --export stage.usda", "measure gone.yaml"),
    )
    with _formula_for_engine():
        yield from (f"`{line}` exits {command(*shlex.split(line))[0]}" for line in lines)


def _formula_for_engine():
    """Stands in for the GPU, which `measure` needs to fill in its report. This alone reaches inside the package."""
    from simadvisor.cli.measure import Runner
    from simadvisor.engines import physx

    def run(self, stage, order, *_):
        peak = {**dict.fromkeys(physx.BUFFERS, 0), "contacts": 4 * order.num_envs}
        counts = {"bodies": {"dynamic": order.num_envs}, "shapes": {"box": order.num_envs}}
        state = {"joint_travel": 0.5, "fell_through": 0, "blew_up": 0, "device_bytes": 2**30, "pinned_bytes": 2**20}
        return inspect.getmodule(Runner).Measurement("0.4.13", peak, peak, **counts, **state, gpu="gpu", driver="1")

    return mock.patch.object(Runner, "run", run)


def json_fields():
    reports = {
        "check": "check scene.yaml num_envs=8192 --gpu 24GiB",
        "inspect": "inspect robot.urdf",
        "diagnose": "diagnose run.log --task scene.yaml",
        "measure": "measure scene.yaml num_envs=8192 --as-configured",
    }
    for name, line in reports.items():
        with _formula_for_engine():
            data = json.loads(command(*shlex.split(line), "--format", "json")[1])
        yield f"{name} has schema {data['schema']}"
        # Which of these entries there are follows from the model. The schema gives their fields.
        data.update({key: type(data[key])() for key in ("sources", "what_if") if key in data})
        yield from _fields(data, name)


def _fields(value, path):
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false", int: "a number", float: "a number"}
    yield f"{path} is there"
    if value is not None:
        yield f"{path} is {kinds[type(value)]}"
    if isinstance(value, dict):
        for key, child in value.items():
            yield from _fields(child, f"{path}.{key}")
    elif isinstance(value, list):
        for child in value:
            yield from _fields(child, f"{path}[]")


def report_schema():
    schema = json.loads((PACKAGE / "report" / "report.schema.json").read_text(encoding="utf-8"))

    def facts(node, path):
        if "$ref" in node:
            node = {**schema["$defs"][node["$ref"].rpartition("/")[2]], **node}
        yield from (f"{path} has {key} {json.dumps(node[key])}" for key in ("type", "const") if key in node)
        yield from (f"{path} may be {json.dumps(value)}" for value in node.get("enum", ()))
        yield from (f"{path}.{name} is always there" for name in node.get("required", ()))
        children = [(f"{path}.{name}", child) for name, child in node.get("properties", {}).items()]
        children += [(path, child) for child in node.get("anyOf", ())]
        for key, suffix in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", "'s key")):
            if isinstance(node.get(key), dict):
                children.append((path + suffix, node[key]))
        for name, child in children:
            yield from facts(child, name)

    return facts(schema, "check")


def finding_codes():
    for code in re.findall(r"^([a-z-]+)  ", command("explain")[1], re.MULTILINE):
        yield command("explain", code)[1].partition(":")[0]


def what_if_codes():
    """No command lists them, so they are found in the source. tests/changes shows each one being offered."""
    for file in (PACKAGE / "changes").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+(-[a-z]+)+", str(node.value)):
                yield node.value


def scene_file_keys():
    """The message for an unknown key or value lists the known ones."""
    sections = ("", "layout", "learner", "capacities", "cameras.wrist", "actors.arm", "actors.arm.importer")
    sections += ("actors.ground.terrain", "actors.cube.grid", "actors.tool.choices.0")
    values = ("framework", "layout.isolation", "learner.name", "actors.cube.shape", "actors.arm.motion")
    values += ("actors.sponge.deformable", "actors.ground.terrain.kind", "actors.arm.importer.approximation")
    for section in sections:
        known = _listed_on_error("every_key", f"{section}.???".lstrip("."), r"The keys are (.*?)\.")
        yield from (f"{section or 'the top level'} has {key}" for key in known)
    for section in ("sim_config", "sim_config.gpu_memory_config"):
        known = _listed_on_error("maniskill", f"{section}.???", r"The keys are (.*?)\.")
        yield from (f"{section} has {key}" for key in known)
    for key in values:
        yield from (f"{key} may be {one}" for one in _listed_on_error("every_key", key, "must be one of (.*?), but"))


def _listed_on_error(task, key, pattern):
    scene = node = yaml.safe_load((TASKS / f"{task}.yaml").read_text())
    *route, last = key.split(".")
    for part in route:
        node = node[int(part) if isinstance(node, list) else part]
    node[last] = "0000"
    try:
        simadvisor.check(scene)
    except simadvisor.AdvisorError as error:
        return re.search(pattern, str(error))[1].split(", ")
    raise AssertionError(f"`{key}` was accepted")


def python_api():
    for name in simadvisor.__all__:
        yield from _member(getattr(simadvisor, name), name)
    yield from (f"AdvisorError is caught as {base.__name__}" for base in simadvisor.AdvisorError.__mro__[:-1])
    for name, member in vars(simadvisor.Report).items():
        if not name.startswith("_") or name in ("__init__", "__str__"):
            yield from _member(member, f"Report.{name}")
    report = simadvisor.check("scene.yaml", **OPTIONS)
    yield from (f"check takes the option {name}" for name in OPTIONS)
    for name in ("verdict", "num_envs", "overrides"):
        yield f"Report.{name} gives {type(getattr(report, name)).__name__}"


def _member(value, name):
    yield f"{name} is a {type(value).__name__}"
    if not inspect.isfunction(value):
        return
    parameters = inspect.signature(value).parameters.values()
    named = [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    yield f"{name} needs ({', '.join(one.name for one in named if one.default is one.empty)})"
    for place, one in enumerate(named, 1):
        if one.kind != one.KEYWORD_ONLY:
            yield f"{name} takes {one.name} as argument {place}"
        if one.kind != one.POSITIONAL_ONLY:
            yield f"{name} takes {one.name} by name"
        if one.default is not one.empty:
            yield f"{name}'s {one.name} defaults to {one.default!r}"


PARTS = {
    part.__name__: part
    for part in (
        commands_and_flags,
        exit_statuses,
        plugin_keys,
        plugin_exit_statuses,
        json_fields,
        report_schema,
        finding_codes,
        what_if_codes,
        scene_file_keys,
        python_api,
    )
}
