<mujoco model="masked">
  <default><geom size="0.1" contype="1" conaffinity="0"/></default>
  <worldbody>
    <body name="a">
      <freejoint/><geom/>
      <body name="b" pos="0.1 0 0">
        <joint/><geom/><geom contype="0"/>
        <body name="c" pos="0.1 0 0"><joint/><geom/></body>
      </body>
    </body>
  </worldbody>
  <contact><exclude body1="a" body2="c"/></contact>
</mujoco>
