<mujoco>
  <default>
    <geom type="box" size=".1 .2 .3"/>
    <joint axis="1 0 0" range="-10 20"/>
    <default class="thin">
      <geom size=".01" euler="0 30 0" pos="0 0 1"/>
      <joint pos="0 1 0"/>
      <default class="long"><geom type="capsule" size=".02 .9" pos="1 0 0"/><joint type="slide"/></default>
      <default class="seen"><geom contype="0" conaffinity="0"/></default>
    </default>
    <default class="rod"><geom type="capsule" fromto="0 0 0 1 0 1"/></default>
    <default class="free"><joint type="free" limited="false"/></default>
  </default>
  <!-- A second section changes the main class, but not the classes that were made from it before. -->
  <default>
    <geom euler="0 0 30"/>
    <default class="late"><geom pos="0 1 0"/></default>
  </default>
  <worldbody>
    <body name="a" childclass="thin">
      <joint name="a"/>
      <geom/>
      <geom class="main"/>
      <geom class="long" size=".05"/>
      <geom class="seen"/>
      <geom class="late"/>
      <body name="b" childclass="long">
        <joint name="b"/>
        <joint name="c" class="main" axis="0 1 0"/>
        <geom type="cylinder"/>
        <body><geom/></body>
      </body>
    </body>
    <body name="rods" childclass="rod">
      <joint class="free"/>
      <geom/>
      <geom size=".3"/>
      <geom fromto="0 0 0 0 1 0"/>
    </body>
  </worldbody>
</mujoco>
