<?xml version="1.0"?>
<!-- Made by scripts/make_samples.py. -->
<robot name="quadruped">
  <link name="trunk">
    <inertial><origin xyz="0 0 0"/><mass value="7.6"/><inertia ixx="0.0198" iyy="0.11" izz="0.112" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><box size="0.4 0.13 0.12"/></geometry></collision>
    <collision><origin xyz="0.27 0 0.02" rpy="0 0 0"/><geometry><box size="0.09 0.1 0.09"/></geometry></collision>
    <collision><origin xyz="-0.03 0 0.08" rpy="0 0 0"/><geometry><box size="0.2 0.1 0.04"/></geometry></collision>
  </link>
  <link name="fl_hip">
    <inertial><origin xyz="0 0.06 0"/><mass value="0.7"/><inertia ixx="0.000566" iyy="0.000945" izz="0.000566" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0.06 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.045" length="0.04"/></geometry></collision>
  </link>
  <link name="fl_thigh">
    <inertial><origin xyz="0 0 -0.105"/><mass value="1.1"/><inertia ixx="0.00413" iyy="0.00419" izz="0.000229" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.105" rpy="0 0 0"/><geometry><box size="0.04 0.03 0.21"/></geometry></collision>
  </link>
  <link name="fl_calf">
    <inertial><origin xyz="0 0 -0.105"/><mass value="0.3"/><inertia ixx="0.00112" iyy="0.00112" izz="3.38e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.09" rpy="0 0 0"/><geometry><cylinder radius="0.013" length="0.16"/></geometry></collision>
    <collision><origin xyz="0 0 -0.21" rpy="0 0 0"/><geometry><sphere radius="0.023"/></geometry></collision>
  </link>
  <joint name="fl_hip_joint" type="revolute">
    <parent link="trunk"/><child link="fl_hip"/><origin xyz="0.19 0.05 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="24" velocity="10"/>
  </joint>
  <joint name="fl_thigh_joint" type="revolute">
    <parent link="fl_hip"/><child link="fl_thigh"/><origin xyz="0 0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="2.4" effort="24" velocity="10"/>
  </joint>
  <joint name="fl_calf_joint" type="revolute">
    <parent link="fl_thigh"/><child link="fl_calf"/><origin xyz="0 0 -0.21"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.6" effort="36" velocity="10"/>
  </joint>
  <link name="fr_hip">
    <inertial><origin xyz="0 -0.06 0"/><mass value="0.7"/><inertia ixx="0.000566" iyy="0.000945" izz="0.000566" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 -0.06 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.045" length="0.04"/></geometry></collision>
  </link>
  <link name="fr_thigh">
    <inertial><origin xyz="0 0 -0.105"/><mass value="1.1"/><inertia ixx="0.00413" iyy="0.00419" izz="0.000229" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.105" rpy="0 0 0"/><geometry><box size="0.04 0.03 0.21"/></geometry></collision>
  </link>
  <link name="fr_calf">
    <inertial><origin xyz="0 0 -0.105"/><mass value="0.3"/><inertia ixx="0.00112" iyy="0.00112" izz="3.38e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.09" rpy="0 0 0"/><geometry><cylinder radius="0.013" length="0.16"/></geometry></collision>
    <collision><origin xyz="0 0 -0.21" rpy="0 0 0"/><geometry><sphere radius="0.023"/></geometry></collision>
  </link>
  <joint name="fr_hip_joint" type="revolute">
    <parent link="trunk"/><child link="fr_hip"/><origin xyz="0.19 -0.05 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="24" velocity="10"/>
  </joint>
  <joint name="fr_thigh_joint" type="revolute">
    <parent link="fr_hip"/><child link="fr_thigh"/><origin xyz="0 -0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="2.4" effort="24" velocity="10"/>
  </joint>
  <joint name="fr_calf_joint" type="revolute">
    <parent link="fr_thigh"/><child link="fr_calf"/><origin xyz="0 0 -0.21"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.6" effort="36" velocity="10"/>
  </joint>
  <link name="rl_hip">
    <inertial><origin xyz="0 0.06 0"/><mass value="0.7"/><inertia ixx="0.000566" iyy="0.000945" izz="0.000566" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0.06 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.045" length="0.04"/></geometry></collision>
  </link>
  <link name="rl_thigh">
    <inertial><origin xyz="0 0 -0.105"/><mass value="1.1"/><inertia ixx="0.00413" iyy="0.00419" izz="0.000229" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.105" rpy="0 0 0"/><geometry><box size="0.04 0.03 0.21"/></geometry></collision>
  </link>
  <link name="rl_calf">
    <inertial><origin xyz="0 0 -0.105"/><mass value="0.3"/><inertia ixx="0.00112" iyy="0.00112" izz="3.38e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.09" rpy="0 0 0"/><geometry><cylinder radius="0.013" length="0.16"/></geometry></collision>
    <collision><origin xyz="0 0 -0.21" rpy="0 0 0"/><geometry><sphere radius="0.023"/></geometry></collision>
  </link>
  <joint name="rl_hip_joint" type="revolute">
    <parent link="trunk"/><child link="rl_hip"/><origin xyz="-0.19 0.05 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="24" velocity="10"/>
  </joint>
  <joint name="rl_thigh_joint" type="revolute">
    <parent link="rl_hip"/><child link="rl_thigh"/><origin xyz="0 0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="2.4" effort="24" velocity="10"/>
  </joint>
  <joint name="rl_calf_joint" type="revolute">
    <parent link="rl_thigh"/><child link="rl_calf"/><origin xyz="0 0 -0.21"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.6" effort="36" velocity="10"/>
  </joint>
  <link name="rr_hip">
    <inertial><origin xyz="0 -0.06 0"/><mass value="0.7"/><inertia ixx="0.000566" iyy="0.000945" izz="0.000566" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 -0.06 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.045" length="0.04"/></geometry></collision>
  </link>
  <link name="rr_thigh">
    <inertial><origin xyz="0 0 -0.105"/><mass value="1.1"/><inertia ixx="0.00413" iyy="0.00419" izz="0.000229" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.105" rpy="0 0 0"/><geometry><box size="0.04 0.03 0.21"/></geometry></collision>
  </link>
  <link name="rr_calf">
    <inertial><origin xyz="0 0 -0.105"/><mass value="0.3"/><inertia ixx="0.00112" iyy="0.00112" izz="3.38e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.09" rpy="0 0 0"/><geometry><cylinder radius="0.013" length="0.16"/></geometry></collision>
    <collision><origin xyz="0 0 -0.21" rpy="0 0 0"/><geometry><sphere radius="0.023"/></geometry></collision>
  </link>
  <joint name="rr_hip_joint" type="revolute">
    <parent link="trunk"/><child link="rr_hip"/><origin xyz="-0.19 -0.05 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="24" velocity="10"/>
  </joint>
  <joint name="rr_thigh_joint" type="revolute">
    <parent link="rr_hip"/><child link="rr_thigh"/><origin xyz="0 -0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="2.4" effort="24" velocity="10"/>
  </joint>
  <joint name="rr_calf_joint" type="revolute">
    <parent link="rr_thigh"/><child link="rr_calf"/><origin xyz="0 0 -0.21"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.6" effort="36" velocity="10"/>
  </joint>
</robot>
