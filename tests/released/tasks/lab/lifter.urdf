<robot name="lifter">
  <link name="drum">
    <inertial><mass value="2"/><inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><cylinder radius="0.1" length="0.2"/></geometry></collision>
    <visual><geometry><sphere radius="0.1"/></geometry></visual>
  </link>
  <link name="fork">
    <inertial><mass value="1"/><inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><mesh filename="fork.obj"/></geometry></collision>
  </link>
  <link name="flag">
    <inertial><mass value="0.1"/><inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="fork.obj" scale="0.5 0.5 0.5"/></geometry></visual>
  </link>
  <joint name="tilt" type="revolute">
    <parent link="drum"/><child link="fork"/><origin xyz="0.15 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-0.3" upper="0.3" effort="20" velocity="2"/>
  </joint>
  <joint name="wave" type="revolute">
    <parent link="fork"/><child link="flag"/><origin xyz="0 0 0.3"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="2" velocity="2"/>
  </joint>
</robot>
