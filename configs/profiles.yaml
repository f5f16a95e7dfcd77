# Figures that stand in for an asset whose file is out of reach. docs/profiles.md has the fields.
version: 1
profiles:
  unknown_robot:
    source: a guess, on the heavy side of the public robots that have profiles
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 30
    dofs: 24
    shapes: {convex_hull: 36}
    collision_shapes: 36
    bounds: [[-0.5, -0.4, 0.0], [0.5, 0.4, 1.0]]
    shape_size: 0.12
    twin_pairs: 180
    on_ground: {contacts: 12, patches: 5, pairs: 10, shape_pairs: 8}
    on_self: {contacts: 12, patches: 5, pairs: 25, shape_pairs: 40}
    on_object: {contacts: 8, patches: 3, pairs: 8, shape_pairs: 6}
  unknown_object:
    source: a guess at a hand-sized object of a few hulls
    checked: false
    motion: free
    bodies: 1
    shapes: {convex_hull: 4}
    collision_shapes: 1
    bounds: [[-0.05, -0.05, -0.05], [0.05, 0.05, 0.05]]
    on_object: {contacts: 6, patches: 2, pairs: 4, shape_pairs: 4}
  franka:
    files: [franka_instanceable.usd]
    source: provisional
    checked: true
    articulated: true
    motion: fixed
    bodies: 11
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 2364
    bounds: [[-0.15, -0.13, 0.0], [0.2, 0.13, 1.1]]
    twin_pairs: 45
    on_ground: {contacts: 1, patches: 0.3, pairs: 1, shape_pairs: 1}
    on_self: {contacts: 6, patches: 2, pairs: 6, shape_pairs: 17}
    on_object: {contacts: 1, patches: 0.3, pairs: 1, shape_pairs: 0.5}
  sektion_cabinet:
    files: [sektion_cabinet_instanceable.usd]
    source: provisional
    checked: true
    articulated: true
    motion: fixed
    bodies: 9
    dofs: 4
    shapes: {convex_hull: 21}
    collision_shapes: 21
    bounds: [[-0.33, -0.39, -0.4], [0.33, 0.39, 0.4]]
    twin_pairs: 150
    on_ground: {contacts: 0, patches: 0, pairs: 0, shape_pairs: 4}
    on_self: {contacts: 20, patches: 6, pairs: 20, shape_pairs: 50}
    on_object: {contacts: 2, patches: 0.6, pairs: 2, shape_pairs: 2}
