"""Changes to a scene, each estimated again by the demand model. Only `trials` and `changes` import numpy."""
