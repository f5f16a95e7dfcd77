"""Changes to a scene, each estimated again by the demand model. `gains` needs no numpy."""
