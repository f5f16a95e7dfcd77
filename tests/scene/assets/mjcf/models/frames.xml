<mujoco>
  <default>
    <geom size=".1"/>
    <default class="box"><geom type="box" size=".1 .2 .3"/></default>
  </default>
  <worldbody>
    <frame pos="1 0 0" euler="0 0 90" childclass="box">
      <geom/>
      <frame pos="0 2 0" zaxis="1 1 0">
        <body name="a" pos="0 0 3">
          <joint name="a"/>
          <frame quat="1 1 0 0" pos="0 0 1">
            <geom/>
            <geom type="capsule" fromto="0 0 0 1 2 3"/>
            <body name="b" pos="1 1 1"><geom/></body>
          </frame>
        </body>
      </frame>
    </frame>
    <frame class="box"><geom size=".3"/></frame>
    <geom/>
  </worldbody>
</mujoco>
