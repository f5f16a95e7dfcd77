<mujoco>
  <worldbody>
    <body name="c">
      <freejoint />
      <geom type="cylinder" size=".1 .015" density="50" />
      <body name="a45" pos="0.0725 0.0725 0" euler="0 0 45">
        <joint name="p45" axis="0 1 0" limited="true" range="-30 30" />
        <geom type="sphere" size=".01" density="200" />
        <body name="r45" pos=".0425 0 0">
          <joint name="r45" axis="1 0 0" limited="true" range="-30 30" />
          <geom type="cylinder" size=".04 .005" />
        </body>
      </body>
      <body name="a135" pos="-0.0725 0.0725 0" euler="0 0 135">
        <joint name="p135" axis="0 1 0" limited="true" range="-30 30" />
        <geom type="sphere" size=".01" density="200" />
        <body name="r135" pos=".0425 0 0">
          <joint name="r135" axis="1 0 0" limited="true" range="-30 30" />
          <geom type="cylinder" size=".04 .005" />
        </body>
      </body>
      <body name="a225" pos="-0.0725 -0.0725 0" euler="0 0 225">
        <joint name="p225" axis="0 1 0" limited="true" range="-30 30" />
        <geom type="sphere" size=".01" density="200" />
        <body name="r225" pos=".0425 0 0">
          <joint name="r225" axis="1 0 0" limited="true" range="-30 30" />
          <geom type="cylinder" size=".04 .005" />
        </body>
      </body>
      <body name="a315" pos="0.0725 -0.0725 0" euler="0 0 315">
        <joint name="p315" axis="0 1 0" limited="true" range="-30 30" />
        <geom type="sphere" size=".01" density="200" />
        <body name="r315" pos=".0425 0 0">
          <joint name="r315" axis="1 0 0" limited="true" range="-30 30" />
          <geom type="cylinder" size=".04 .005" />
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
