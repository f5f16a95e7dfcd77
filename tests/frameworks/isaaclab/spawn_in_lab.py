"""Run by Isaac Lab 3's Python: spawns each case, and writes its stage and its spawner's config to a folder."""

import json
import sys
from pathlib import Path

import isaaclab.sim as sim
import newton_usd_schemas  # noqa: F401 (Importing it registers the schemas.)
from isaaclab.utils.dict import class_to_dict
from isaaclab_newton.sim.schemas import NewtonArticulationCfg
from isaaclab_physx.sim.schemas import PhysxArticulationCfg, PhysxArticulationRootPropertiesCfg

BLOCKS = {"physx": PhysxArticulationCfg, "newton": NewtonArticulationCfg, "older": PhysxArticulationRootPropertiesCfg}
SPAWNERS = {".urdf": sim.UrdfFileCfg, ".xml": sim.MjcfFileCfg}

folder = Path(sys.argv[1])
for name, (file, settings) in json.loads((folder / "cases.json").read_text()).items():
    if "articulation_props" in settings:
        kind, values = settings["articulation_props"]
        settings["articulation_props"] = BLOCKS[kind](**values)
    if Path(file).suffix in SPAWNERS:
        config = SPAWNERS[Path(file).suffix](asset_path=file, usd_dir=str(folder / name), fix_base=False, **settings)
    else:
        config = sim.UsdFileCfg(usd_path=file, **settings)
    (folder / f"{name}.json").write_text(json.dumps(class_to_dict(config), default=str))
    stage = sim.create_new_stage()
    config.func("/World/Robot", config)
    stage.Export(str(folder / f"{name}.usda"))
