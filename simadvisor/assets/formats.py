"""The endings of the files that are read, in lower case."""

USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
XML_SUFFIXES = (".urdf", ".xml", ".mjcf", ".xacro")  # The root element tells URDF from MJCF.
MESH_SUFFIXES = (".stl", ".obj", ".dae", ".ply", ".glb")
