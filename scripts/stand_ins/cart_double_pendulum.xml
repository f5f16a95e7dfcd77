<mujoco>
  <worldbody>
    <body name="rail">
      <geom type="box" size=".015 4 .015" />
      <body name="cart">
        <joint name="slide" type="slide" axis="0 1 0" limited="true" range="-4 4" />
        <geom type="box" size=".1 .125 .1" />
        <body name="pole" pos=".12 0 0">
          <joint name="pole" axis="1 0 0" />
          <geom type="box" size=".02 .03 .5" pos="0 0 .47" />
          <body name="tip" pos=".06 0 .94">
            <joint name="tip" axis="1 0 0" />
            <geom type="box" size=".02 .03 .5" pos="0 0 .47" />
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
