"""Files that are small to send and huge to read are refused, in a process with capped memory and CPU time."""

import sys

import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits
from simadvisor.scene.assets.read import read
from simadvisor.support.units import GIB

COLLIDER = '(prepend apiSchemas = ["PhysicsCollisionAPI"])'


def laughs(_):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    return "a.urdf", f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]><robot name="&e12;"/>'


def one_long_entity(_):
    return "a.urdf", f'<!DOCTYPE r [<!ENTITY e "{"a" * 10**5}">]><robot name="{"&e;" * 10**5}"/>'


def deep_xml(_):
    return "a.xml", f"<mujoco><worldbody>{'<body>' * 10**5}{'</body>' * 10**5}</worldbody></mujoco>"


def doubling_includes(write):
    for i in range(40):
        write(f"{i}.xml", "<mujoco>" + f'<include file="{i + 1}.xml"/>' * 2 + "</mujoco>")
    write("40.xml", "<mujoco/>")
    return "a.xml", '<mujoco><include file="0.xml"/></mujoco>'


def nested_replicas(_):
    return "a.xml", "<mujoco><worldbody>" + '<replicate count="999">' * 5 + "</replicate>" * 5 + "</worldbody></mujoco>"


def huge_height_field(_):
    field = '<hfield name="h" nrow="1000000" ncol="1000000" size="1 1 1 1"/>'
    return "a.xml", f'<mujoco><asset>{field}</asset><worldbody><geom type="hfield" hfield="h"/></worldbody></mujoco>'


def doubling_nodes(_):
    nodes = "".join(f'<node id="n{i}">' + f'<instance_node url="#n{i + 1}"/>' * 2 + "</node>" for i in range(50))
    return "a.dae", f'<COLLADA><visual_scene>{nodes}<node id="n50"/></visual_scene></COLLADA>'


def doubling_references(_):
    child = 'def "{}" (references = </p{}>) {{\n}}\n'
    prims = "".join(f'def "p{i}" {{\n{child.format("a", i + 1)}{child.format("b", i + 1)}}}\n' for i in range(40))
    return "a.usda", f'#usda 1.0\n{prims}def Cube "p40" {COLLIDER} {{\n}}\n'


def deep_prims(_):
    return "a.usda", "#usda 1.0\n" + 'def "a" {\n' * 10**5 + "}\n" * 10**5


def self_instancer(_):
    lines = "rel prototypes = </a>\nint[] protoIndices = [0, 0]\npoint3f[] positions = [(0, 0, 0), (1, 0, 0)]"
    return "a.usda", f'#usda 1.0\ndef PointInstancer "a" {COLLIDER} {{\n{lines}\n}}\n'


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2 * GIB, 2 * GIB))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    "make",
    [
        laughs,
        one_long_entity,
        deep_xml,
        doubling_includes,
        nested_replicas,
        huge_height_field,
        doubling_nodes,
        doubling_references,
        deep_prims,
        self_instancer,
    ],
)
def test_a_file_that_multiplies_is_refused(make, write, cli, monkeypatch):
    name, text = make(write)
    if name.endswith(".usda"):
        pytest.importorskip("pxr", reason="needs usd-core")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Each thread's stack counts as memory.
    monkeypatch.setenv("PXR_WORK_THREAD_LIMIT", "1")
    monkeypatch.setenv("TF_ENV_SETTING_ALERTS_ENABLED", "0")
    done = cli("inspect", write(name, text), preexec_fn=cap)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert name in done.stderr and "limit" in done.stderr


@pytest.mark.parametrize(
    ("name", "size"), [("a.urdf", limits.XML_BYTES), ("a.stl", limits.MESH_BYTES), ("a.usda", limits.USD_TEXT_BYTES)]
)
def test_a_file_over_the_size_limit_is_not_opened(name, size, usd, tmp_path):
    with (tmp_path / name).open("wb") as file:
        file.truncate(size + 1)
    with pytest.raises(AdvisorError, match="over the limit"):
        read(tmp_path / name)


@pytest.mark.parametrize(("limit", "value"), [("SHAPES", 1), ("BODIES", 1), ("TRIANGLES", 23), ("XML_ELEMENTS", 8)])
def test_counts_are_limited_over_the_whole_asset(limit, value, urdf, monkeypatch):
    mesh = '<collision><geometry><mesh filename="brick.obj"/></geometry></collision>'
    links = f'<link name="a">{mesh}</link><link name="b">{mesh}</link>'
    monkeypatch.setattr(limits, limit, value + 1)
    assert len(urdf(links).shapes) == 2
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(AdvisorError, match=f"over the limit of {value} "):
        urdf(links)


def test_an_entity_cannot_read_another_file(write):
    write("secret.txt", "secret")
    with pytest.raises(AdvisorError, match="entity `e`"):
        read(write("a.urdf", '<!DOCTYPE r [<!ENTITY e SYSTEM "secret.txt">]><robot><link name="a">&e;</link></robot>'))
