<?xml version="1.0"?>
<!-- Made by scripts/make_samples.py. -->
<robot name="cabinet">
  <link name="frame">
    <inertial><origin xyz="0 0 0.4"/><mass value="25"/><inertia ixx="2.35" iyy="1.85" izz="1.54" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 -0.34 0.4" rpy="0 0 0"/><geometry><box size="0.5 0.02 0.8"/></geometry></collision>
    <collision><origin xyz="0 0.34 0.4" rpy="0 0 0"/><geometry><box size="0.5 0.02 0.8"/></geometry></collision>
    <collision><origin xyz="0 0 0.05" rpy="0 0 0"/><geometry><box size="0.5 0.66 0.02"/></geometry></collision>
    <collision><origin xyz="0 0 0.42" rpy="0 0 0"/><geometry><box size="0.5 0.66 0.02"/></geometry></collision>
    <collision><origin xyz="0 0 0.79" rpy="0 0 0"/><geometry><box size="0.5 0.66 0.02"/></geometry></collision>
    <collision><origin xyz="0.24 0 0.4" rpy="0 0 0"/><geometry><box size="0.02 0.66 0.8"/></geometry></collision>
  </link>
  <link name="bottom_drawer">
    <inertial><origin xyz="0 0 0.05"/><mass value="2"/><inertia ixx="0.0673" iyy="0.0385" izz="0.0993" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0.0075" rpy="0 0 0"/><geometry><box size="0.43 0.59 0.015"/></geometry></collision>
    <collision><origin xyz="-0.2225 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.62 0.14"/></geometry></collision>
    <collision><origin xyz="0.2225 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.62 0.14"/></geometry></collision>
    <collision><origin xyz="0 -0.3025 0.07" rpy="0 0 0"/><geometry><box size="0.43 0.015 0.14"/></geometry></collision>
    <collision><origin xyz="0 0.3025 0.07" rpy="0 0 0"/><geometry><box size="0.43 0.015 0.14"/></geometry></collision>
    <collision><origin xyz="-0.275 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.2 0.015"/></geometry></collision>
    <collision><origin xyz="-0.25 -0.09 0.07" rpy="0 0 0"/><geometry><box size="0.04 0.015 0.015"/></geometry></collision>
    <collision><origin xyz="-0.25 0.09 0.07" rpy="0 0 0"/><geometry><box size="0.04 0.015 0.015"/></geometry></collision>
  </link>
  <joint name="bottom_drawer_joint" type="prismatic">
    <parent link="frame"/><child link="bottom_drawer"/><origin xyz="-0.02 0 0.45"/>
    <axis xyz="-1 0 0"/><limit lower="0" upper="0.35" effort="0" velocity="1"/>
  </joint>
  <link name="top_drawer">
    <inertial><origin xyz="0 0 0.05"/><mass value="2"/><inertia ixx="0.0673" iyy="0.0385" izz="0.0993" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0.0075" rpy="0 0 0"/><geometry><box size="0.43 0.59 0.015"/></geometry></collision>
    <collision><origin xyz="-0.2225 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.62 0.14"/></geometry></collision>
    <collision><origin xyz="0.2225 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.62 0.14"/></geometry></collision>
    <collision><origin xyz="0 -0.3025 0.07" rpy="0 0 0"/><geometry><box size="0.43 0.015 0.14"/></geometry></collision>
    <collision><origin xyz="0 0.3025 0.07" rpy="0 0 0"/><geometry><box size="0.43 0.015 0.14"/></geometry></collision>
    <collision><origin xyz="-0.275 0 0.07" rpy="0 0 0"/><geometry><box size="0.015 0.2 0.015"/></geometry></collision>
    <collision><origin xyz="-0.25 -0.09 0.07" rpy="0 0 0"/><geometry><box size="0.04 0.015 0.015"/></geometry></collision>
    <collision><origin xyz="-0.25 0.09 0.07" rpy="0 0 0"/><geometry><box size="0.04 0.015 0.015"/></geometry></collision>
  </link>
  <joint name="top_drawer_joint" type="prismatic">
    <parent link="frame"/><child link="top_drawer"/><origin xyz="-0.02 0 0.62"/>
    <axis xyz="-1 0 0"/><limit lower="0" upper="0.35" effort="0" velocity="1"/>
  </joint>
  <link name="left_door">
    <inertial><origin xyz="0 -0.17 0"/><mass value="1.5"/><inertia ixx="0.0325" iyy="0.0181" izz="0.0145" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 -0.17 0" rpy="0 0 0"/><geometry><box size="0.02 0.34 0.38"/></geometry></collision>
    <collision><origin xyz="-0.028 -0.3 0.1" rpy="0 0 0"/><geometry><sphere radius="0.018"/></geometry></collision>
  </link>
  <joint name="left_door_joint" type="revolute">
    <parent link="frame"/><child link="left_door"/><origin xyz="-0.265 0.35 0.23"/>
    <axis xyz="0 0 -1"/><limit lower="0" upper="1.57" effort="0" velocity="10"/>
  </joint>
  <link name="right_door">
    <inertial><origin xyz="0 0.17 0"/><mass value="1.5"/><inertia ixx="0.0325" iyy="0.0181" izz="0.0145" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0.17 0" rpy="0 0 0"/><geometry><box size="0.02 0.34 0.38"/></geometry></collision>
    <collision><origin xyz="-0.028 0.3 0.1" rpy="0 0 0"/><geometry><sphere radius="0.018"/></geometry></collision>
  </link>
  <joint name="right_door_joint" type="revolute">
    <parent link="frame"/><child link="right_door"/><origin xyz="-0.265 -0.35 0.23"/>
    <axis xyz="0 0 1"/><limit lower="0" upper="1.57" effort="0" velocity="10"/>
  </joint>
</robot>
