<!-- A gripper whose two jaws are driven along one rail, and touch when it shuts. -->
<mujoco>
  <compiler angle="radian"/>
  <asset><mesh name="jaw" file="jaw.obj"/></asset>
  <worldbody>
    <body name="mount">
      <geom type="box" size="0.02 0.02 0.01"/>
      <body name="palm" pos="0 0 0.03">
        <joint name="roll" axis="0 0 1" range="-2 2"/>
        <geom type="box" size="0.06 0.015 0.008"/>
        <body name="left" pos="-0.05 0 0.015">
          <joint name="left" type="slide" axis="1 0 0" range="0 0.06"/>
          <geom type="mesh" mesh="jaw"/>
        </body>
        <body name="right" pos="0.05 0 0.015">
          <joint name="right" type="slide" axis="-1 0 0" range="0 0.06"/>
          <geom type="mesh" mesh="jaw"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="roll" forcerange="-1 1"/>
    <motor joint="left" forcerange="-5 5"/>
    <motor joint="right" forcerange="-5 5"/>
  </actuator>
</mujoco>
