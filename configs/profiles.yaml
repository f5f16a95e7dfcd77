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
    source: Isaac Sim's franka_instanceable.usd, from a public copy, with a contact offset of 5 mm
    checked: true
    articulated: true
    motion: fixed
    bodies: 11
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 2364
    geometry_bytes: 33792
    bounds: [[-0.154, -0.129, 0.0], [0.171, 0.13, 1.115]]
    shape_size: 0.142
    twin_pairs: 39
    on_ground: {contacts: 1.7, patches: 0.5, pairs: 0.5, shape_pairs: 1.0}
    on_self: {contacts: 11.5, patches: 3.5, pairs: 4.0, shape_pairs: 14.0}
    on_object: {contacts: 5.6, patches: 1.7, pairs: 1.8, shape_pairs: 0.0}
  sektion_cabinet:
    files: [sektion_cabinet_instanceable.usd]
    source: >-
      IsaacGymEnvs' sektion_cabinet_2.urdf. `on_ground` and `on_object` are set by runs on GPU PhysX of this cabinet
      with a Franka and four cubes in its drawer.
    checked: true
    articulated: true
    motion: fixed
    bodies: 9
    dofs: 4
    shapes: {convex_hull: 21}
    collision_shapes: 21
    collision_triangles: 1646
    geometry_bytes: 25600
    bounds: [[-0.308, -0.384, -0.4], [0.363, 0.386, 0.405]]
    shape_size: 0.274
    twin_pairs: 133
    on_ground: {shape_pairs: 4.0}
    on_self: {contacts: 13.2, patches: 4.0, pairs: 5.0, shape_pairs: 25.0}
    on_object: {contacts: 3.3, patches: 1.0, pairs: 2.0, shape_pairs: 2.0}
    holds: 64
