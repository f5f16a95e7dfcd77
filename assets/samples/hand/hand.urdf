<?xml version="1.0"?>
<!-- Made by scripts/make_samples.py. -->
<robot name="hand">
  <link name="palm">
    <inertial><origin xyz="0 0 0"/><mass value="0.5"/><inertia ixx="0.000638" iyy="0.000542" izz="0.0011" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><box size="0.11 0.12 0.03"/></geometry></collision>
    <collision><origin xyz="-0.08 0 0" rpy="0 0 0"/><geometry><box size="0.05 0.07 0.05"/></geometry></collision>
  </link>
  <link name="index_knuckle">
    <inertial><origin xyz="0.01 0 0"/><mass value="0.02"/><inertia ixx="2.25e-06" iyy="2.25e-06" izz="2.25e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/knuckle.obj"/></geometry></collision>
  </link>
  <joint name="index_knuckle_joint" type="revolute">
    <parent link="palm"/><child link="index_knuckle"/><origin xyz="0.055 0.043 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.45" upper="0.45" effort="0.7" velocity="10"/>
  </joint>
  <link name="index_proximal">
    <inertial><origin xyz="0.025 0 0"/><mass value="0.06"/><inertia ixx="6.76e-06" iyy="1.59e-05" izz="1.59e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/proximal.obj"/></geometry></collision>
  </link>
  <joint name="index_proximal_joint" type="revolute">
    <parent link="index_knuckle"/><child link="index_proximal"/><origin xyz="0.02 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="index_middle">
    <inertial><origin xyz="0.02 0 0"/><mass value="0.04"/><inertia ixx="4.51e-06" iyy="7.59e-06" izz="7.59e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/middle.obj"/></geometry></collision>
  </link>
  <joint name="index_middle_joint" type="revolute">
    <parent link="index_proximal"/><child link="index_middle"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="index_tip">
    <inertial><origin xyz="0.0175 0 0"/><mass value="0.03"/><inertia ixx="3.38e-06" iyy="4.75e-06" izz="4.75e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/tip.obj"/></geometry></collision>
  </link>
  <joint name="index_tip_joint" type="revolute">
    <parent link="index_middle"/><child link="index_tip"/><origin xyz="0.04 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="middle_knuckle">
    <inertial><origin xyz="0.01 0 0"/><mass value="0.02"/><inertia ixx="2.25e-06" iyy="2.25e-06" izz="2.25e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/knuckle.obj"/></geometry></collision>
  </link>
  <joint name="middle_knuckle_joint" type="revolute">
    <parent link="palm"/><child link="middle_knuckle"/><origin xyz="0.055 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.45" upper="0.45" effort="0.7" velocity="10"/>
  </joint>
  <link name="middle_proximal">
    <inertial><origin xyz="0.025 0 0"/><mass value="0.06"/><inertia ixx="6.76e-06" iyy="1.59e-05" izz="1.59e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/proximal.obj"/></geometry></collision>
  </link>
  <joint name="middle_proximal_joint" type="revolute">
    <parent link="middle_knuckle"/><child link="middle_proximal"/><origin xyz="0.02 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="middle_middle">
    <inertial><origin xyz="0.02 0 0"/><mass value="0.04"/><inertia ixx="4.51e-06" iyy="7.59e-06" izz="7.59e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/middle.obj"/></geometry></collision>
  </link>
  <joint name="middle_middle_joint" type="revolute">
    <parent link="middle_proximal"/><child link="middle_middle"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="middle_tip">
    <inertial><origin xyz="0.0175 0 0"/><mass value="0.03"/><inertia ixx="3.38e-06" iyy="4.75e-06" izz="4.75e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/tip.obj"/></geometry></collision>
  </link>
  <joint name="middle_tip_joint" type="revolute">
    <parent link="middle_middle"/><child link="middle_tip"/><origin xyz="0.04 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="ring_knuckle">
    <inertial><origin xyz="0.01 0 0"/><mass value="0.02"/><inertia ixx="2.25e-06" iyy="2.25e-06" izz="2.25e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/knuckle.obj"/></geometry></collision>
  </link>
  <joint name="ring_knuckle_joint" type="revolute">
    <parent link="palm"/><child link="ring_knuckle"/><origin xyz="0.055 -0.043 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.45" upper="0.45" effort="0.7" velocity="10"/>
  </joint>
  <link name="ring_proximal">
    <inertial><origin xyz="0.025 0 0"/><mass value="0.06"/><inertia ixx="6.76e-06" iyy="1.59e-05" izz="1.59e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/proximal.obj"/></geometry></collision>
  </link>
  <joint name="ring_proximal_joint" type="revolute">
    <parent link="ring_knuckle"/><child link="ring_proximal"/><origin xyz="0.02 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="ring_middle">
    <inertial><origin xyz="0.02 0 0"/><mass value="0.04"/><inertia ixx="4.51e-06" iyy="7.59e-06" izz="7.59e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/middle.obj"/></geometry></collision>
  </link>
  <joint name="ring_middle_joint" type="revolute">
    <parent link="ring_proximal"/><child link="ring_middle"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="ring_tip">
    <inertial><origin xyz="0.0175 0 0"/><mass value="0.03"/><inertia ixx="3.38e-06" iyy="4.75e-06" izz="4.75e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 0"/><geometry><mesh filename="meshes/tip.obj"/></geometry></collision>
  </link>
  <joint name="ring_tip_joint" type="revolute">
    <parent link="ring_middle"/><child link="ring_tip"/><origin xyz="0.04 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="thumb_knuckle">
    <inertial><origin xyz="0 0.01 0"/><mass value="0.02"/><inertia ixx="2.25e-06" iyy="2.25e-06" izz="2.25e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 1.5708"/><geometry><mesh filename="meshes/knuckle.obj"/></geometry></collision>
  </link>
  <joint name="thumb_knuckle_joint" type="revolute">
    <parent link="palm"/><child link="thumb_knuckle"/><origin xyz="-0.02 0.06 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.45" upper="0.45" effort="0.7" velocity="10"/>
  </joint>
  <link name="thumb_proximal">
    <inertial><origin xyz="0 0.025 0"/><mass value="0.06"/><inertia ixx="1.59e-05" iyy="6.76e-06" izz="1.59e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 1.5708"/><geometry><mesh filename="meshes/proximal.obj"/></geometry></collision>
  </link>
  <joint name="thumb_proximal_joint" type="revolute">
    <parent link="thumb_knuckle"/><child link="thumb_proximal"/><origin xyz="0 0.02 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="thumb_middle">
    <inertial><origin xyz="0 0.02 0"/><mass value="0.04"/><inertia ixx="7.59e-06" iyy="4.51e-06" izz="7.59e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 1.5708"/><geometry><mesh filename="meshes/middle.obj"/></geometry></collision>
  </link>
  <joint name="thumb_middle_joint" type="revolute">
    <parent link="thumb_proximal"/><child link="thumb_middle"/><origin xyz="0 0.05 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
  <link name="thumb_tip">
    <inertial><origin xyz="0 0.0175 0"/><mass value="0.03"/><inertia ixx="4.75e-06" iyy="3.38e-06" izz="4.75e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 1.5708 1.5708"/><geometry><mesh filename="meshes/tip.obj"/></geometry></collision>
  </link>
  <joint name="thumb_tip_joint" type="revolute">
    <parent link="thumb_middle"/><child link="thumb_tip"/><origin xyz="0 0.04 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.15" upper="1.6" effort="0.7" velocity="10"/>
  </joint>
</robot>
