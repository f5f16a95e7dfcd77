<mujoco>
  <default><geom size=".1"/></default>
  <worldbody>
    <body name="trunk">
      <freejoint/>
      <geom/>
      <body name="three_axes" pos="0 1 0" euler="10 20 30">
        <joint name="hinge" axis="1 2 3" pos=".1 .2 .3" range="-30 60" ref="20"/>
        <joint name="slide" type="slide" axis="0 -2 0" range="-1 2" ref=".5"/>
        <joint name="loose" axis="1 0 0" range="-5 5" limited="false"/>
        <geom/>
        <body name="ball" pos="1 0 0">
          <joint name="ball" type="ball" pos="0 0 1" range="0 40"/>
          <geom/>
          <body name="welded" pos="0 1 0"><geom/></body>
        </body>
      </body>
    </body>
    <body name="table"><geom/><body name="leg" pos="0 0 1"><geom/></body></body>
    <body name="hand" mocap="true"><geom/></body>
  </worldbody>
</mujoco>
