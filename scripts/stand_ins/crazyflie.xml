<mujoco>
  <worldbody>
    <body name="c">
      <freejoint />
      <geom type="box" size=".038 .038 .011" pos="0 0 .006" density="200" />
      <body name="p45" pos="0.0325 0.0325 .02">
        <joint name="p45" axis="0 0 1" />
        <geom type="box" size=".023 .004 .001" />
      </body>
      <body name="p135" pos="-0.0325 0.0325 .02">
        <joint name="p135" axis="0 0 1" />
        <geom type="box" size=".023 .004 .001" />
      </body>
      <body name="p225" pos="-0.0325 -0.0325 .02">
        <joint name="p225" axis="0 0 1" />
        <geom type="box" size=".023 .004 .001" />
      </body>
      <body name="p315" pos="0.0325 -0.0325 .02">
        <joint name="p315" axis="0 0 1" />
        <geom type="box" size=".023 .004 .001" />
      </body>
    </body>
  </worldbody>
</mujoco>
