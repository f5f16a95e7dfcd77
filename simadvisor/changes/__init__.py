"""Changes to a scene: which to propose, how each is made, and what it gains.

What is changed is a `Change`, and what makes it in one task is its `Edits`. What it does to one asset is an
`AssetEdit`, and what it brings is a `Gain`. Start at `compare.py`. A run whose analyses are cached imports only that,
`task_edits.py` and `codes.py`, so those three must not import numpy.
"""
