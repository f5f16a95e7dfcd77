"""Small asset files, written where each test needs them."""

import functools
import http.server
import itertools
import json
import struct
import threading

import numpy as np
import pytest

from simadvisor.assets.read import read

POINTS = np.array(list(itertools.product((0.0, 1.0), (0.0, 2.0), (0.0, 3.0))))
QUADS = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
FACES = np.concatenate([QUADS[:, :3], QUADS[:, [0, 2, 3]]])


def _words(values):
    return " ".join(f"{value:g}" for value in np.ravel(values))


def _glb():
    binary = POINTS.astype("<f4").tobytes() + FACES.astype("<u4").tobytes()
    tree = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(binary)}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 144}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"},
        ],
    }
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


@pytest.fixture(scope="session")
def brick():
    """A box from the origin to (1, 2, 3) in each format, by file name. It has 12 triangles."""
    loops = ["".join(f"vertex {_words(point)}\n" for point in POINTS[face]) for face in FACES]
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    records = b"".join(struct.pack("<12fH", 0, 0, 0, *POINTS[face].ravel(), 0) for face in FACES)
    ply = (
        "ply\nformat {} 1.0\ncomment TextureFile gone.png\nelement vertex 8\nproperty float x\nproperty float y\n"
        "property float z\nelement face 12\nproperty list uchar int vertex_indices\nend_header\n"
    )
    return {
        "text.stl": f"solid a vertex or two\n{facets}endsolid a vertex or two\n",
        "binary.stl": b"solid, as some exporters write".ljust(80) + struct.pack("<I", 12) + records,
        "brick.obj": "mtllib gone.mtl\nusemtl paint\nvt 0 0\n"
        + "".join(f"v {_words(point)}\n" for point in POINTS)
        + "".join(f"f {' '.join(f'{index + 1}/1' for index in quad)}\n" for quad in QUADS),
        "text.ply": ply.format("ascii")
        + "".join(f"{_words(point)}\n" for point in POINTS)
        + "".join(f"3 {_words(face)}\n" for face in FACES),
        "binary.ply": ply.format("binary_little_endian").encode()
        + POINTS.astype("<f4").tobytes()
        + b"".join(struct.pack("<B3i", 3, *face) for face in FACES),
        "brick.dae": f"""<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema">
            <asset><unit meter="1"/><up_axis>Z_UP</up_axis></asset>
            <library_geometries><geometry id="g"><mesh>
              <source id="p"><float_array>{_words(POINTS)}</float_array></source>
              <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
              <polylist><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" source="#v" offset="1"/>
                <vcount>4 4 4 4 4 4</vcount><p>{_words([(0, index) for index in QUADS.ravel()])}</p></polylist>
            </mesh></geometry></library_geometries>
            <library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node>
            </visual_scene></library_visual_scenes></COLLADA>""",
        "brick.glb": _glb(),
    }


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def urdf(write, brick):
    """Reads the inside of a <robot>, beside which `brick.obj` lies."""
    write("brick.obj", brick["brick.obj"])
    return lambda text: read(write("robot.urdf", f"<robot>{text}</robot>"))


@pytest.fixture
def mjcf(write, brick):
    """Reads the inside of a <worldbody>, after any other sections."""
    write("brick.obj", brick["brick.obj"])
    return lambda world, rest="": read(write("model.xml", f"<mujoco>{rest}<worldbody>{world}</worldbody></mujoco>"))


class Usda:
    """Writes USD text. A schema's name may leave out its `Physics` and its `API`."""

    def __init__(self, write):
        self._write = write

    def prim(self, kind, name, schemas="", *lines, meta=""):
        names = [schema if schema.startswith(("Physx", "Omni")) else f"Physics{schema}" for schema in schemas.split()]
        full = [name.replace(":", "API:") if ":" in name else f"{name}API" for name in names]
        applied = f"prepend apiSchemas = {json.dumps(full)}" if full else ""
        return f'def {kind} "{name}" (\n{applied}\n{meta}\n)\n{{\n' + "\n".join(lines) + "\n}\n"

    def at(self, position, scale=(1, 1, 1)):
        order = 'uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:scale"]'
        return f"double3 xformOp:translate = {position}\nfloat3 xformOp:scale = {scale}\n{order}"

    def link(self, name, *lines, schemas=""):
        return self.prim("Cube", name, f"RigidBody Collision {schemas}", *lines)

    def mesh(self, name, schemas="Collision", *lines):
        points = f"point3f[] points = {[tuple(point) for point in POINTS.tolist()]}"
        faces = f"int[] faceVertexCounts = {[4] * 6}\nint[] faceVertexIndices = {QUADS.ravel().tolist()}"
        return self.prim("Mesh", name, schemas, points, faces, *lines)

    def joint(self, kind, name, first, second, *lines, schemas=""):
        ends = [f"rel physics:body{side} = <../{end}>" for side, end in enumerate((first, second)) if end]
        return self.prim(f"Physics{kind}Joint", name, schemas, *ends, *lines)

    def text(self, *prims, meta='metersPerUnit = 1\nupAxis = "Z"'):
        return f'#usda 1.0\n(\ndefaultPrim = "a"\n{meta}\n)\n' + "".join(prims)

    def file(self, name, *prims, **options):
        return self._write(name, self.text(*prims, **options))

    def read(self, *prims, **options):
        return read(self.file("stage.usda", *prims, **options))


@pytest.fixture
def usd(write):
    pytest.importorskip("pxr", reason="needs usd-core")
    return Usda(write)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves `tmp_path/served` on the loopback address, to a fresh cache. `routes` take over single paths."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            served.routes.get(self.path, http.server.SimpleHTTPRequestHandler.do_GET)(self)

        def log_message(self, *_):
            pass

    served = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path / "served")
    )
    served.requests, served.routes, served.url = [], {}, f"http://127.0.0.1:{served.server_port}"
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()
