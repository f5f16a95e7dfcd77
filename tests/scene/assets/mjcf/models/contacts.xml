<mujoco>
  <default><geom size=".1"/></default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1"/>
    <body name="a"><freejoint/><geom name="a" conaffinity="0"/><geom contype="0" conaffinity="4"/></body>
    <body name="b"><freejoint/><geom name="b" conaffinity="0"/></body>
    <body name="c"><freejoint/><geom name="c" contype="2"/></body>
    <body name="d"><freejoint/><geom name="d"/><geom conaffinity="4"/><body name="welded"><geom/></body></body>
    <body name="e"><freejoint/><geom name="only_paired" contype="0" conaffinity="0"/></body>
    <body name="f"><freejoint/><geom name="only_drawn" contype="0" conaffinity="0"/></body>
    <body name="g"><freejoint/><geom contype="4" conaffinity="6"/></body>
    <body name="h"><freejoint/><geom name="h" contype="3" conaffinity="3"/></body>
  </worldbody>
  <contact>
    <pair geom1="a" geom2="b"/>
    <pair geom1="only_paired" geom2="c"/>
    <pair geom1="h" geom2="d"/>
    <exclude body1="d" body2="h"/>
    <exclude body1="c" body2="g"/>
    <exclude body1="world" body2="d"/>
  </contact>
</mujoco>
