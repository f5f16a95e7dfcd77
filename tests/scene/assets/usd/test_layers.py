import zipfile

import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.read import read

URL = "https://assets.invalid/Assets/Isaac/5.1/Isaac/Props/part.usda"


def refers(usd, name, target, arc="references"):
    return usd.prim("", name, meta=f"{arc} = @{target}@")


def variants(usd, chosen, **targets):
    cases = "".join(f'"{name}" (payload = @{target}@) {{\n}}\n' for name, target in targets.items())
    return usd.prim(
        "", "a", "", f'variantSet "v" = {{\n{cases}}}', meta=f'variants = {{string v = "{chosen}"}}\nvariantSets = "v"'
    )


def test_references_payloads_instances_and_sublayers_are_followed(usd):
    part = usd.file("parts/part.usda", usd.prim("Xform", "a", "", usd.link("cube")))
    usd.file("under.usda", refers(usd, "b", "parts\\part.usda", "payload"))
    instance = usd.prim("", "a", meta="references = @./parts/part.usda@\ninstanceable = true")
    asset = usd.read(instance, meta="metersPerUnit = 1\nsubLayers = [@under.usda@]")
    assert sorted(shape.name for shape in asset.shapes) == ["/a/cube", "/b/cube"]
    assert (str(part) in asset.files, asset.notes) == (True, ())


@pytest.mark.parametrize(("chosen", "shapes", "notes"), [("there", 1, []), ("gone", 0, ["/a"])])
def test_only_the_selected_variant_can_be_missing(chosen, shapes, notes, usd):
    usd.file("part.usda", usd.link("a"))
    asset = usd.read(variants(usd, chosen, there="part.usda", gone="gone.usda"))
    assert (len(asset.shapes), [note.where for note in asset.notes]) == (shapes, notes)


def test_a_missing_visual_layer_is_ignored_and_any_other_is_noted_in_silence(usd, capfd, tmp_path):
    usd.file("part.usda", usd.link("a"))
    inside = refers(usd, "visuals", "meshes.usd"), refers(usd, "collisions", "meshes.usd"), refers(usd, "tool", "x.usd")
    wrong = usd.prim("", "wrong", meta="references = @part.usda@</nothing>")
    asset = usd.read(usd.prim("Xform", "a", "RigidBody", *inside, wrong))
    assert {note.where for note in asset.notes} == {"/a/collisions", "/a/tool", "/a/wrong"}
    assert {note.code for note in asset.notes} == {"missing-collider"}
    assert str(tmp_path / "meshes.usd") in asset.files
    assert capfd.readouterr().err == ""


def test_a_url_in_a_layer_is_found_under_the_asset_root_or_noted(usd, tmp_path):
    usd.file("root/Isaac/Props/part.usda", usd.link("a"))
    path = usd.file("stage.usda", refers(usd, "a", URL + "?token=secret"))
    assert len(read(path, Finder(asset_root=tmp_path / "root")).shapes) == 1
    (note,) = read(path).notes
    assert f"`{URL}`" in note.message


def test_a_usdz_package_is_read_with_its_layers(usd, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.usdz", "w") as package:
        package.writestr("main.usda", usd.text(refers(usd, "a", "./parts/part.usda")))
        package.writestr("parts/part.usda", usd.text(usd.link("a")))
    assert len(read(tmp_path / "a.usdz").shapes) == 1
    assert len(usd.read(refers(usd, "a", "a.usdz"), refers(usd, "b", "a.usdz[parts/part.usda]")).shapes) == 2


def test_a_stage_that_the_host_has_open_is_left_alone(usd):
    from pxr import Usd

    usd.file("part.usda", usd.link("a"))
    path = usd.file("stage.usda", refers(usd, "a", "part.usda"))
    stage = Usd.Stage.Open(str(path))
    before = stage.GetRootLayer().ExportToString()
    usd.file("part.usda", usd.prim("Sphere", "a", "Collision"))
    assert read(path).shapes[0].kind == "sphere"
    assert (stage.GetRootLayer().ExportToString(), stage.GetPrimAtPath("/a").GetTypeName()) == (before, "Cube")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("name", ["caf\xe9 a.USDA", "a.usd"])
def test_text_reads_as_windows_saves_it(encoding, name, usd, write):
    text = usd.text(usd.link("a", 'string note = "caf\xe9"')).replace("\n", "\r\n")
    assert len(read(write(name, text.encode(encoding))).shapes) == 1


def test_text_in_utf_16_is_refused_as_not_utf_8(usd, write):
    with pytest.raises(AdvisorError, match=r"a\.usda.*UTF-8"):
        read(write("a.usda", usd.text(usd.link("a")).encode("utf-16")))


@pytest.mark.parametrize("meta", ["", "subLayers = [@stage.usda@]"])
def test_a_loop_is_refused(meta, usd):
    usd.file("other.usda", refers(usd, "a", "stage.usda"))
    with pytest.raises(AdvisorError, match=r"stage\.usda.*loop"):
        usd.read(usd.link("a") if meta else refers(usd, "a", "other.usda"), meta=meta)


@pytest.mark.parametrize("name", ["a.usd", "a.usda", "a.usdc", "a.usdz"])
@pytest.mark.parametrize("content", [b"", b"<robot/>", b'#usda 1.0\ndef Xform "a" {', b"PXR-USDC\0\x08" + bytes(50)])
def test_a_damaged_file_is_refused_by_name(name, content, usd, write, capfd):
    with pytest.raises(AdvisorError, match=name):
        read(write(name, content))
    assert capfd.readouterr().err == ""


def test_a_git_lfs_pointer_is_called_one(usd, write):
    with pytest.raises(AdvisorError, match="git lfs pull"):
        read(write("a.usd", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n"))


def test_a_damaged_layer_matters_only_if_it_may_hold_colliders(usd, write):
    write("part.usd", "")
    assert usd.read(refers(usd, "visuals", "part.usd")).notes == ()
    with pytest.raises(AdvisorError, match=r"part\.usd: is empty"):
        usd.read(refers(usd, "a", "part.usd"))


def test_binary_layers_are_read_alone_and_in_a_package(usd, tmp_path):
    from pxr import Sdf, UsdUtils

    Sdf.Layer.FindOrOpen(str(usd.file("text.usda", usd.mesh("a")))).Export(str(tmp_path / "part.usdc"))
    UsdUtils.CreateNewUsdzPackage(str(usd.file("main.usda", refers(usd, "a", "part.usdc"))), str(tmp_path / "a.usdz"))
    for name in ("part.usdc", "a.usdz"):
        assert len(read(tmp_path / name).shapes[0].mesh.faces) == 12
