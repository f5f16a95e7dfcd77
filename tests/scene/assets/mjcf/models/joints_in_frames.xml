<mujoco>
  <default>
    <geom size=".1"/>
    <default class="tight"><joint range="-1 2"/></default>
  </default>
  <worldbody>
    <body name="four_axes">
      <joint name="a"/>
      <frame pos="1 2 3" euler="10 20 30" childclass="tight">
        <joint name="b" axis="0 1 0" pos="0 0 1"/>
        <frame euler="0 90 0"><joint name="c" type="slide"/></frame>
      </frame>
      <joint name="d" type="slide" axis="0 1 0"/>
      <geom/>
    </body>
    <body name="ball"><frame pos="1 2 3" euler="10 20 30"><joint name="ball" type="ball"/></frame><geom/></body>
    <body name="free"><frame><freejoint/></frame><geom/></body>
  </worldbody>
</mujoco>
