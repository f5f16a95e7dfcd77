<mujoco model="walker">
  <default>
    <joint range="-40 40"/>
    <default class="leg"><geom type="capsule" size="0.03" contype="1" conaffinity="0"/></default>
  </default>
  <asset><mesh name="toe" file="../../../assets/samples/hand/meshes/tip.obj" scale="2 2 2"/></asset>
  <worldbody>
    <body name="trunk" pos="0 0 0.5">
      <freejoint/>
      <geom name="trunk" type="box" size="0.2 0.1 0.05"/>
      <geom name="head" type="ellipsoid" size="0.06 0.04 0.04" pos="0.25 0 0.05" euler="0 20 0"/>
      <body name="left" pos="0 0.12 0" childclass="leg">
        <joint name="left" axis="0 1 0"/>
        <geom name="left" fromto="0 0 0 0 0 -0.3"/>
        <body name="toe" pos="0 0 -0.35">
          <joint name="toe" type="ball" range="0 30"/>
          <geom name="toe" class="main" type="mesh" mesh="toe"/>
        </body>
      </body>
      <body name="right" pos="0 -0.12 0" childclass="leg">
        <joint name="right" axis="0 1 0"/>
        <geom name="right" type="cylinder" fromto="0 0 0 0 0 -0.3"/>
      </body>
    </body>
  </worldbody>
  <contact>
    <pair geom1="left" geom2="right"/>
    <exclude body1="toe" body2="trunk"/>
  </contact>
</mujoco>
