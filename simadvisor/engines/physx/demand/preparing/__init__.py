"""From a scene as it was written to the scene that is posed."""
