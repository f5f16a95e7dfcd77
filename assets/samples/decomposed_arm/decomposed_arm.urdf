<?xml version="1.0"?>
<!-- Made by scripts/make_samples.py. -->
<robot name="decomposed_arm">
  <link name="link0">
    <inertial><origin xyz="0 0 0.08"/><mass value="4.0"/><inertia ixx="0.0193" iyy="0.0193" izz="0.0216" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link0_sliver.obj"/></geometry></collision>
  </link>
  <link name="link1">
    <inertial><origin xyz="0 0 0.09"/><mass value="3.5"/><inertia ixx="0.016" iyy="0.016" izz="0.0131" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link1_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link1_joint" type="revolute">
    <parent link="link0"/><child link="link1"/><origin xyz="0 0 0.16"/>
    <axis xyz="0 0 1"/><limit lower="-2.9" upper="2.9" effort="90" velocity="10"/>
  </joint>
  <link name="link2">
    <inertial><origin xyz="0 0 0.1"/><mass value="3.0"/><inertia ixx="0.0149" iyy="0.0149" izz="0.0098" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link2_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link2_joint" type="revolute">
    <parent link="link1"/><child link="link2"/><origin xyz="0 0 0.18"/>
    <axis xyz="0 1 0"/><limit lower="-1.8" upper="1.8" effort="90" velocity="10"/>
  </joint>
  <link name="link3">
    <inertial><origin xyz="0 0 0.09"/><mass value="2.5"/><inertia ixx="0.0103" iyy="0.0103" izz="0.00704" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.12" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link3_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link3_joint" type="revolute">
    <parent link="link2"/><child link="link3"/><origin xyz="0 0 0.2"/>
    <axis xyz="0 0 1"/><limit lower="-2.9" upper="2.9" effort="60" velocity="10"/>
  </joint>
  <link name="link4">
    <inertial><origin xyz="0 0 0.1"/><mass value="2.0"/><inertia ixx="0.00907" iyy="0.00907" izz="0.0048" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.13333" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link4_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link4_joint" type="revolute">
    <parent link="link3"/><child link="link4"/><origin xyz="0 0 0.18"/>
    <axis xyz="0 1 0"/><limit lower="-2.1" upper="2.1" effort="60" velocity="10"/>
  </joint>
  <link name="link5">
    <inertial><origin xyz="0 0 0.08"/><mass value="1.5"/><inertia ixx="0.00455" iyy="0.00455" izz="0.0027" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.05333" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.10667" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link5_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link5_joint" type="revolute">
    <parent link="link4"/><child link="link5"/><origin xyz="0 0 0.2"/>
    <axis xyz="0 0 1"/><limit lower="-2.9" upper="2.9" effort="20" velocity="10"/>
  </joint>
  <link name="link6">
    <inertial><origin xyz="0 0 0.05"/><mass value="1.0"/><inertia ixx="0.0016" iyy="0.0016" izz="0.00154" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03333" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06667" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link6_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link6_joint" type="revolute">
    <parent link="link5"/><child link="link6"/><origin xyz="0 0 0.16"/>
    <axis xyz="0 1 0"/><limit lower="-1.9" upper="1.9" effort="15" velocity="10"/>
  </joint>
  <link name="link7">
    <inertial><origin xyz="0 0 0.045"/><mass value="0.8"/><inertia ixx="0.00108" iyy="0.00108" izz="0.00108" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 0.5236"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 1.5708"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 2.61799"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 3.66519"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 4.71239"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.03" rpy="0 0 5.75959"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 1.0472"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 2.0944"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 3.14159"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 4.18879"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 5.23599"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
    <collision><origin xyz="0 0 0.06" rpy="0 0 6.28319"/><geometry><mesh filename="meshes/link7_sliver.obj"/></geometry></collision>
  </link>
  <joint name="link7_joint" type="revolute">
    <parent link="link6"/><child link="link7"/><origin xyz="0 0 0.1"/>
    <axis xyz="0 0 1"/><limit lower="-2.9" upper="2.9" effort="10" velocity="10"/>
  </joint>
  <link name="left_finger">
    <inertial><origin xyz="0 0 0.03"/><mass value="0.08"/><inertia ixx="2.67e-05" iyy="2.67e-05" izz="5.33e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/finger.obj"/></geometry></collision>
  </link>
  <joint name="left_finger_joint" type="prismatic">
    <parent link="link7"/><child link="left_finger"/><origin xyz="0 0.012 0.09"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="0.035" effort="40" velocity="1"/>
  </joint>
  <link name="right_finger">
    <inertial><origin xyz="0 0 0.03"/><mass value="0.08"/><inertia ixx="2.67e-05" iyy="2.67e-05" izz="5.33e-06" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><mesh filename="meshes/finger.obj"/></geometry></collision>
  </link>
  <joint name="right_finger_joint" type="prismatic">
    <parent link="link7"/><child link="right_finger"/><origin xyz="0 -0.012 0.09"/>
    <axis xyz="0 -1 0"/><limit lower="0" upper="0.035" effort="40" velocity="1"/>
  </joint>
</robot>
