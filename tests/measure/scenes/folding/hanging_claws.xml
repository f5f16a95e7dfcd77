<!-- Four limp claws spawn spread out, and swing down into one bunch. -->
<mujoco>
  <compiler angle="radian"/>
  <asset><mesh name="jaw" file="jaw.obj"/></asset>
  <worldbody>
    <body name="mount">
      <geom type="box" size="0.02 0.02 0.01" pos="0 0 0.05"/>
      <body name="hub">
        <joint name="roll" axis="0 0 1" range="-0.3 0.3"/>
        <geom size="0.01"/>
        <body name="claw1" euler="0 0 0">
          <joint name="claw1" axis="0 1 0" pos="0.02 0 0" range="0 1.8"/>
          <geom type="mesh" mesh="jaw" pos="0.025 0 0" euler="0 1.57 0"/>
        </body>
        <body name="claw2" euler="0 0 1.571">
          <joint name="claw2" axis="0 1 0" pos="0.02 0 0" range="0 1.8"/>
          <geom type="mesh" mesh="jaw" pos="0.025 0 0" euler="0 1.57 0"/>
        </body>
        <body name="claw3" euler="0 0 3.142">
          <joint name="claw3" axis="0 1 0" pos="0.02 0 0" range="0 1.8"/>
          <geom type="mesh" mesh="jaw" pos="0.025 0 0" euler="0 1.57 0"/>
        </body>
        <body name="claw4" euler="0 0 4.712">
          <joint name="claw4" axis="0 1 0" pos="0.02 0 0" range="0 1.8"/>
          <geom type="mesh" mesh="jaw" pos="0.025 0 0" euler="0 1.57 0"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator><position joint="roll" kp="0.05" kv="0.01"/></actuator>
</mujoco>
