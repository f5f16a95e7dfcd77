<!-- A small arm of which only the base is driven. One jaw is on the wrist, and the other spawns wide open. -->
<mujoco>
  <compiler angle="radian"/>
  <asset><mesh name="jaw" file="jaw.obj"/></asset>
  <worldbody>
    <body name="base">
      <geom type="box" size="0.04 0.04 0.02" pos="0 0 0.02"/>
      <body name="post" pos="0 0 0.05">
        <joint name="pan" axis="0 0 1" range="-1.5 1.5"/>
        <geom type="box" size="0.015 0.015 0.1" pos="0 0 0.1"/>
        <body name="forearm" pos="0 0 0.21">
          <joint name="elbow" axis="0 1 0" range="-0.3 0.3"/>
          <geom type="box" size="0.06 0.012 0.012" pos="0.07 0 0"/>
          <body name="wrist" pos="0.15 0 0" euler="0 1.57 0">
            <joint name="wrist" axis="0 1 0" range="-0.2 0.2"/>
            <geom type="mesh" mesh="jaw"/>
            <body name="jaw" pos="-0.012 0 0" euler="0 -1.4 0">
              <joint name="jaw" axis="0 1 0" range="0 1.45"/>
              <geom type="mesh" mesh="jaw" pos="0 0 0.004"/>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator><position joint="pan" kp="5" kv="0.2"/></actuator>
</mujoco>
