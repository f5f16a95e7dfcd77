<mujoco>
  <default><geom type="box" size=".1 .2 .3"/></default>
  <worldbody>
    <replicate count="3" offset="1 0 .5" euler="0 0 40">
      <geom pos="2 0 0"/>
      <body name="spiral" pos="0 1 0"><freejoint/><geom/></body>
    </replicate>
    <replicate count="4" offset="1 0 .5" euler="10 20 40">
      <body name="tumbling" pos="0 1 0"><freejoint/><geom/></body>
    </replicate>
    <replicate count="10" offset="1 0 0" sep="-">
      <replicate count="2" offset="0 1 0">
        <body name="nested"><joint name="hinge"/><geom name="box"/></body>
      </replicate>
    </replicate>
    <body name="wheel">
      <freejoint/>
      <replicate count="4" euler="90 0 0"><geom pos="0 1 0"/></replicate>
    </body>
  </worldbody>
</mujoco>
