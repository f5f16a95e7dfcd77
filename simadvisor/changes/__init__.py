"""Changes to a scene: which to propose, how each is made, and what it gains.

`ways`, `commands` and `gains` need no numpy.
"""
