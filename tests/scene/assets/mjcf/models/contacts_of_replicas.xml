<mujoco>
  <default><geom size=".1"/></default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1"/>
    <body name="outside"><freejoint/><geom/></body>
    <replicate count="2" offset="1 0 0">
      <body name="a"><freejoint/><geom/></body>
      <body name="b"><freejoint/><geom/></body>
      <body name="c"><freejoint/><geom name="c" contype="0" conaffinity="0"/></body>
      <body name="d"><freejoint/><geom name="d" contype="2" conaffinity="2"/></body>
    </replicate>
  </worldbody>
  <contact>
    <!-- Within each copy, from each copy to the outside, and from one copy alone. -->
    <exclude body1="a" body2="b"/>
    <pair geom1="c" geom2="d"/>
    <exclude body1="a" body2="outside"/>
    <pair geom1="c" geom2="floor"/>
    <exclude body1="b0" body2="outside"/>
    <pair geom1="d1" geom2="floor"/>
  </contact>
</mujoco>
