<mujoco>
  <worldbody>
    <body name="c">
      <freejoint />
      <geom type="box" size=".2 .16 .13" pos="-.07 0 .2" density="500" />
      <geom type="box" size=".35 .24 .08" pos="-.22 0 .38" density="500" />
      <geom type="cylinder" size=".06 .05" pos="-.23 0 .51" />
      <body name="w-1" pos="0 -0.21 .14">
        <joint name="w-1" axis="0 1 0" />
        <geom type="cylinder" size=".14 .04" euler="90 0 0" />
      </body>
      <body name="w1" pos="0 0.21 .14">
        <joint name="w1" axis="0 1 0" />
        <geom type="cylinder" size=".14 .04" euler="90 0 0" />
      </body>
      <body name="f" pos="-.45 0 .17">
        <joint name="f" axis="1 0 0" limited="true" range="-5 5" />
        <geom type="box" size=".04 .16 .02" pos="0 0 .03" />
        <body name="s-1" pos="0 -0.13 0">
          <joint name="s-1" axis="0 0 1" />
          <geom type="box" size=".03 .03 .02" pos="0 0 -.02" />
          <body name="k-1" pos="-.04 0 -.1">
            <joint name="k-1" axis="0 1 0" />
            <geom type="cylinder" size=".07 .02" euler="90 0 0" />
          </body>
        </body>
        <body name="s1" pos="0 0.13 0">
          <joint name="s1" axis="0 0 1" />
          <geom type="box" size=".03 .03 .02" pos="0 0 -.02" />
          <body name="k1" pos="-.04 0 -.1">
            <joint name="k1" axis="0 1 0" />
            <geom type="cylinder" size=".07 .02" euler="90 0 0" />
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
