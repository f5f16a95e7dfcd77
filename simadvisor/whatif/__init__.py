"""Changes to a scene, each estimated again by the demand model. `model` and `gains` need no numpy."""
