<?xml version="1.0"?>
<!-- A small arm with every kind of joint: a turntable, a shoulder, a slide and a skew wrist, and a camera on a mast. -->
<robot name="arm">
  <link name="base"/>

  <joint name="turntable" type="continuous">
    <parent link="base"/> <child link="column"/>
    <origin xyz="0 0 0.1"/> <axis xyz="0 0 1"/>
  </joint>
  <link name="column">
    <inertial>
      <origin xyz="0 0.01 0.08"/> <mass value="3"/>
      <inertia ixx="0.02" iyy="0.02" izz="0.01" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="column"/> <child link="boom"/>
    <origin xyz="0 0.05 0.2" rpy="0 1.5707963267948966 0"/> <axis xyz="0 -1 0"/>
    <limit lower="-2" upper="2" effort="80" velocity="3"/>
  </joint>
  <link name="boom">
    <inertial>
      <origin xyz="0 0 0.2"/> <mass value="2"/>
      <inertia ixx="0.03" iyy="0.03" izz="0.004" ixy="0" ixz="0.001" iyz="0"/>
    </inertial>
  </link>

  <joint name="slide" type="prismatic">
    <parent link="boom"/> <child link="rod"/>
    <origin xyz="0 0 0.4"/> <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.3" effort="60" velocity="1"/>
  </joint>
  <link name="rod">
    <inertial>
      <origin xyz="0 0 -0.1"/> <mass value="0.8"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.0004" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="wrist" type="revolute">
    <parent link="rod"/> <child link="hand"/>
    <origin xyz="0 0 0.05"/> <axis xyz="0.6 0 0.8"/>
    <limit lower="-3" upper="3" effort="10" velocity="5"/>
  </joint>
  <link name="hand">
    <inertial>
      <origin xyz="0.01 0 0.03" rpy="0.3 0 0"/> <mass value="0.4"/>
      <inertia ixx="0.0005" iyy="0.0006" izz="0.0003" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="flange" type="fixed">
    <parent link="hand"/> <child link="tool"/>
    <origin xyz="0 0.02 0.1"/>
  </joint>
  <link name="tool">
    <inertial>
      <mass value="0.25"/>
      <inertia ixx="0.0002" iyy="0.0002" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="tilt" type="revolute">
    <parent link="column"/> <child link="camera"/>
    <origin xyz="-0.1 0 0.35"/> <axis xyz="1 0 0"/>
    <limit lower="-1" upper="1" effort="2" velocity="4"/>
  </joint>
  <link name="camera">
    <inertial>
      <origin xyz="0 0.03 0"/> <mass value="0.3"/>
      <inertia ixx="0.0003" iyy="0.0002" izz="0.0003" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
