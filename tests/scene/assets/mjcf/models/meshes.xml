<mujoco>
  <default>
    <geom type="mesh" pos="1 2 3" euler="10 20 30"/>
    <mesh scale=".1 .1 .1"/>
    <default class="big"><mesh scale="3 2 1"/></default>
  </default>
  <asset>
    <mesh file="brick.obj"/>
    <mesh name="big" class="big" file="brick.obj"/>
    <mesh name="mirrored" file="brick.obj" scale="2 -1 .5"/>
    <mesh name="shifted" file="brick.obj" scale="2 1 .5" refpos=".1 .2 .3" refquat="1 2 3 4"/>
    <mesh name="points" vertex="0 0 0  1 0 0  0 2 0  0 0 3" scale="1 2 1" refpos="1 0 0"/>
    <hfield name="hills" nrow="2" ncol="3" size="1 2 3 1" elevation="1 2 3 4 5 9"/>
  </asset>
  <worldbody>
    <geom type="hfield" hfield="hills"/>
    <body name="a">
      <freejoint/>
      <geom mesh="brick"/>
      <geom mesh="big"/>
      <geom mesh="mirrored"/>
      <geom mesh="shifted"/>
      <geom mesh="points"/>
    </body>
  </worldbody>
</mujoco>
