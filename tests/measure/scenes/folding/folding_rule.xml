<!-- A free chain of six limp links stands on end, and collapses into a zigzag. -->
<mujoco>
  <compiler angle="radian"/>
  <asset><mesh name="jaw" file="jaw.obj"/></asset>
  <worldbody>
    <body name="link0">
      <freejoint/>
      <geom type="mesh" mesh="jaw"/>
      <body name="link1" pos="0 0.026 0.066" euler="0 0.5 0">
        <joint name="fold1" axis="0 1 0" range="-0.5 2.6"/>
        <geom type="mesh" mesh="jaw"/>
        <body name="link2" pos="0 -0.026 0.066" euler="0 -0.5 0">
          <joint name="fold2" axis="0 -1 0" range="-0.5 2.6"/>
          <geom type="mesh" mesh="jaw"/>
          <body name="link3" pos="0 0.026 0.066" euler="0 0.5 0">
            <joint name="fold3" axis="0 1 0" range="-0.5 2.6"/>
            <geom type="mesh" mesh="jaw"/>
            <body name="link4" pos="0 -0.026 0.066" euler="0 -0.5 0">
              <joint name="fold4" axis="0 -1 0" range="-0.5 2.6"/>
              <geom type="mesh" mesh="jaw"/>
              <body name="link5" pos="0 0.026 0.066" euler="0 0.5 0">
                <joint name="fold5" axis="0 1 0" range="-0.5 2.6"/>
                <geom type="mesh" mesh="jaw"/>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator><motor joint="fold5" forcerange="-0.02 0.02"/></actuator>
</mujoco>
