import pytest

from simadvisor import frameworks

PHYSX = "task.sim.physx"


def load(folder, *words):
    return frameworks.load(str(folder), words)


def actors(job):
    return {actor.name: actor for actor in job.scene.actors}


def notes(job, code):
    return [note for note in job.notes if note.code == code]


def test_franka_cabinet_stands_as_in_the_measured_stage(real_oige, shared):
    usd, geometry = pytest.importorskip("pxr.Usd"), pytest.importorskip("pxr.UsdGeom")
    stage = usd.Stage.Open(str(shared / "truth" / "stages" / "franka_cabinet.usdc"))
    found = actors(load(real_oige, "task=FrankaCabinet"))
    prims = stage.GetPrimAtPath("/World/envs/env_0").GetChildren()
    assert len(prims) == len(found) - 1
    for prim in prims:
        actor = found[prim.GetName().replace("robot", "franka")]
        pose = geometry.Xformable(prim).GetLocalTransformation()
        turn = pose.ExtractRotationQuat()
        assert actor.position == pytest.approx(tuple(pose.ExtractTranslation()))
        assert actor.orientation == pytest.approx((turn.real, *turn.imaginary), abs=1e-6)


@pytest.mark.parametrize("count", [0, 5, 16])
def test_num_props_sets_the_cubes(oige, count):
    props = [actor for actor in load(oige, f"task.env.numProps={count}").scene.actors if "prop" in actor.name]
    assert len({prop.position for prop in props}) == count


def test_absent_keys_take_oiges_defaults_and_are_added_with_a_plus(oige):
    settings = load(oige, f"~{PHYSX}.gpu_found_lost_pairs_capacity").settings
    assert settings.current["gpu_found_lost_pairs_capacity"] == 1024
    planned = {**settings.current, "gpu_collision_stack_size": 7, "gpu_max_rigid_contact_count": 9}
    pasted = [change.override for change in settings.changes(planned) + settings.env_changes(4096, 512)]
    assert f"+{PHYSX}.gpu_collision_stack_size=7" in pasted
    job = load(oige, "num_envs=4096", *pasted)
    assert (job.num_envs, job.settings.current["gpu_max_rigid_contact_count"]) == (512, 9)
    assert job.settings.typed == {"gpu_collision_stack_size", "gpu_max_rigid_contact_count"}


@pytest.mark.parametrize(
    ("words", "on_gpu"),
    [(["sim_device=cpu"], True), (["pipeline=cpu"], True), (["pipeline=cpu", "sim_device=cpu"], False)],
)
def test_the_gpu_pipeline_forces_gpu_physics(oige, words, on_gpu):
    assert (load(oige, *words).not_applicable is None) == on_gpu


def test_the_rank_picks_the_gpu_only_with_multi_gpu(oige, monkeypatch):
    monkeypatch.setenv("LOCAL_RANK", "3")
    assert (load(oige, "device_id=1").device, load(oige, "device_id=1", "multi_gpu=True").device) == (1, 3)


def test_actor_blocks_apply_and_minus_one_means_unset(oige):
    words = ["task.sim.franka.enable_self_collisions=True", "task.sim.cabinet.enable_self_collisions=-1"]
    found = actors(load(oige, *words, "+task.sim.prop={make_kinematic: true, contact_offset: 0.03}"))
    assert (found["franka"].self_collision, found["cabinet"].self_collision) == (True, None)
    assert (found["prop_3"].motion, found["prop_3"].contact_offset) == ("kinematic", 0.03)


def test_a_forks_own_task_is_a_guess_for_each_actor_that_has_a_block(oige):
    job = load(oige, "task=OwnArm")
    robot, *others, ground = job.scene.actors
    assert others and not any(actor.path or actor.primitive for actor in others)
    assert (robot.name, robot.path, robot.self_collision, ground.shared) == ("robot", None, True, True)
    assert not job.scene.complete


def test_a_stock_task_that_names_files_of_its_own_is_no_longer_fully_known(oige):
    job = load(oige, "+task.env.franka_usd=mine.usd", "+task.env.mug_usd=mug.usd")
    found = actors(job)
    assert (found["franka"].path, found["franka"].position, found["mug"].path) == ("mine.usd", (1, 0, 0), "mug.usd")
    assert "cabinet" in found and not job.scene.complete and load(oige).scene.complete


def test_a_forks_asset_paths_are_found_and_named_after_their_keys(oige, monkeypatch):
    monkeypatch.setenv("ROBOTS", "/data")
    words = ["+task.env.usd_path=${oc.env:ROBOTS}/arm.USD", "+task.env.mug.file=${hydra:runtime.cwd}/mug.urdf"]
    monkeypatch.chdir(oige)
    job = load(oige, "task=OwnArm", *words, "+task.env.notes=${unknown:1}")
    paths = {name: actor.path for name, actor in actors(job).items()}
    assert paths == {"robot": "/data/arm.USD", "mug": f"{oige}/mug.urdf", "ground": None}
    assert not job.scene.complete


@pytest.mark.parametrize(
    ("key", "remedy"),
    [
        (f"{PHYSX}.gpu_max_rigid_contacts_count", f"{PHYSX}.gpu_max_rigid_contact_count"),
        (f"{PHYSX}.gpuMaxRigidPatchCount", f"{PHYSX}.gpu_max_rigid_patch_count"),
        (f"{PHYSX}.collision_stack_size", f"{PHYSX}.gpu_collision_stack_size"),
        ("task.sim.gpu_heap_capacity", f"{PHYSX}.gpu_heap_capacity"),
        ("gpu_max_rigid_contact_count", f"{PHYSX}.gpu_max_rigid_contact_count"),
        (f"{PHYSX}.max_gpu_contact_pairs", "Remove it"),
    ],
)
def test_a_misspelt_or_misplaced_capacity_is_noted(oige, key, remedy):
    (note,) = notes(load(oige, f"+{key}=5"), "ignored-key")
    assert note.where == key
    assert remedy in note.help


def test_other_gpu_keys_and_shorthands_are_not_noted(oige):
    words = ["+gpu_id=0", "+gpu_heap_capacity=5", f"+{PHYSX}.gpu_heap_capacity=${{gpu_heap_capacity}}"]
    assert not notes(load(oige, *words), "ignored-key")


@pytest.mark.parametrize(
    ("word", "rejected"),
    [
        (f"{PHYSX}.gpu_max_rigid_contact_count=2**19", True),
        (f"{PHYSX}.gpu_max_rigid_contact_count=5.24288e5", False),
        ("num_envs=4.096e3", True),
    ],
)
def test_a_number_that_oige_would_reject_is_read_and_noted(oige, word, rejected):
    job = load(oige, word)
    assert (job.num_envs, job.settings.current["gpu_max_rigid_contact_count"]) == (4096, 524288)
    assert bool(notes(job, "rejected-value")) == rejected


def test_a_minibatch_size_per_env_alone_is_noted(oige):
    job = load(oige, "~train.params.config.minibatch_size", "+train.params.config.minibatch_size_per_env=4")
    assert job.learner.step == 1
    assert "minibatch_size_per_env" in notes(job, "rejected-value")[0].message


def test_terrain_gathers_the_robots_on_the_first_levels_tiles(real_oige):
    job = load(real_oige, "task=AnymalTerrain")
    assert list(actors(job)) == ["anymal", "terrain"]
    assert (actors(job)["terrain"].terrain.size, job.scene.layout.spawn_points) == ((120, 200), 20)
    assert dict(actors(job)["anymal"].joint_positions)["LH_KFE"] == 0.8
    assert load(real_oige, "task=AnymalTerrain", "task.env.terrain.curriculum=false").scene.layout.spawn_points == 200


def test_factory_sets_its_spacing_and_stack_in_python(real_oige):
    job = load(real_oige, "task=FactoryTaskNutBoltPick", f"+{PHYSX}.gpu_collision_stack_size=1")
    assert (job.scene.layout.spacing, job.settings.current["gpu_collision_stack_size"]) == (1.5, 2**28)
    assert "gpu_collision_stack_size" not in job.settings.keys


def test_cameras_deformables_and_the_viewer(real_oige):
    job = load(real_oige, "task=CartpoleCamera")
    assert ([(one.width, one.height) for one in job.cameras], list(actors(job))) == ([(240, 160)], ["cartpole"])
    assert job.viewer and not load(real_oige, "task=Cartpole", "headless=True").viewer
    assert actors(load(real_oige, "task=FrankaDeformable"))["tube"].deformable == "volume"


def test_the_task_name_not_the_file_picks_the_scene(real_oige):
    found = actors(load(real_oige, "task=ShadowHandOpenAI_LSTM"))
    assert (found["shadow_hand"].self_collision, found["goal"].motion) == (True, "kinematic")


def test_a_missing_ppo_file_falls_back_to_the_tasks_own(real_oige):
    job = load(real_oige, "task=AntSAC")
    assert job.learner.replay_size
    assert "`train=AntSAC` is assumed" in job.notes[0].message


def test_stray_keys_from_isaac_gym_do_not_change_the_framework(real_oige):
    job = load(
        real_oige, "+task.sim.up_axis=z", f"+{PHYSX}.max_gpu_contact_pairs=5", f"+{PHYSX}.num_position_iterations=4"
    )
    assert job.framework == "oige"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "version", "passed_on"),
    [
        (["+mt_timeout=30"], None, False),
        (["+mt_timeout=30"], "5.3.1", False),  # The code of 2022 on a later Isaac Sim.
        (["+mt_timeout=30", "+warp=false"], None, True),
        (["+mt_timeout=30", "+warp=false"], "5.1.3", False),
        ([], "5.4", True),
    ],
)
def test_the_2022_releases_drop_the_collision_stacks_key(oige, check, found, keys, version, passed_on):
    data = check(oige, *keys, f"+task.sim.physx.gpu_collision_stack_size={2**30}", physx_version=version)
    stack = data["buffers"]["collision_stack"]
    assert (bool(stack["key"]), stack["current"]) == (passed_on, 2**30 if passed_on else 2**26)
    assert bool(found(data, "ignored-key")) != passed_on


@pytest.mark.slow
def test_a_stack_that_overflows_in_2022_gets_no_override(real_oige, check, found):
    old, new = (check(real_oige, "task=AnymalTerrain", "num_envs=262144", physx_version=one) for one in ("5.1.3", None))
    assert "gpu_collision_stack_size" in str(new["overrides"]) and "collision_stack" not in str(old["overrides"])
    assert "collision_stack" in old["faults"]["planned"] and found(old, "no-key-for-buffer")
