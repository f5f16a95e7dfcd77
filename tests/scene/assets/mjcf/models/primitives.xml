<mujoco>
  <worldbody>
    <geom type="plane" size="0 0 1" pos="0 0 -1" euler="5 0 0"/>
    <body name="by_size" euler="30 0 10">
      <freejoint/>
      <geom type="sphere" size=".1 .2 .3" pos="1 2 3" euler="10 20 30"/>
      <geom type="capsule" size=".1 .2 .3" pos="1 2 3" euler="10 20 30"/>
      <geom type="ellipsoid" size=".1 .2 .3" pos="1 2 3" euler="10 20 30"/>
      <geom type="cylinder" size=".1 .2 .3" pos="1 2 3" euler="10 20 30"/>
      <geom type="box" size=".1 .2 .3" pos="1 2 3" euler="10 20 30"/>
    </body>
    <body name="by_ends" euler="30 0 10">
      <freejoint/>
      <geom type="capsule" size=".1" fromto="1 2 3 -1 0 2" euler="10 20 30"/>
      <geom type="cylinder" size=".1 .2" fromto="1 2 3 -1 0 2"/>
      <geom type="ellipsoid" size=".1 .2 .3" fromto="1 2 3 -1 0 2"/>
      <geom type="box" size=".1 .2 .3" fromto="1 2 3 -1 0 2"/>
      <geom type="box" size=".1 .2 .3" fromto="0 0 0 0 0 1"/>
      <geom type="box" size=".1 .2 .3" fromto="0 0 1 0 0 0"/>
    </body>
  </worldbody>
</mujoco>
