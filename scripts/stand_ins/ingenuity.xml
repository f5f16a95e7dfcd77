<mujoco>
  <worldbody>
    <body name="c">
      <freejoint />
      <geom type="box" size=".06 .06 .06" density="50" />
      <body name="r0" pos="0 0 0.0">
        <joint name="r0" limited="true" range="-.1 .1" />
        <geom type="cylinder" size=".15 .005" />
      </body>
      <body name="v0" pos="0 0 0.0">
        <joint name="v0" axis="0 0 1" />
        <inertial mass=".01" pos="0 0 0" diaginertia="1e-5 1e-5 1e-5" />
      </body>
      <body name="r1" pos="0 0 0.025">
        <joint name="r1" limited="true" range="-.1 .1" />
        <geom type="cylinder" size=".15 .005" />
      </body>
      <body name="v1" pos="0 0 0.025">
        <joint name="v1" axis="0 0 1" />
        <inertial mass=".01" pos="0 0 0" diaginertia="1e-5 1e-5 1e-5" />
      </body>
    </body>
  </worldbody>
</mujoco>
