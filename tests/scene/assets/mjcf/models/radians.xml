<mujoco>
  <compiler angle="radian"/>
  <worldbody>
    <body name="a" euler=".1 .2 .3">
      <joint name="a" range="-1 .5" ref=".2"/>
      <geom type="box" size=".1 .2 .3" axisangle="1 1 0 2"/>
    </body>
    <replicate count="3" euler="0 0 .5"><geom size=".1" pos="1 0 0"/></replicate>
  </worldbody>
</mujoco>
