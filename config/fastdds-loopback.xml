<?xml version="1.0" encoding="UTF-8"?>
<!-- Binds and discovers on loopback only. ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST is not enough:
     it still listens on every interface. The launcher sets the variable below; without it, Fast DDS
     would ignore this whole file. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>shared_memory</transport_id>
      <type>SHM</type>
      <!-- The default segment loses half of a stream of 640x480 images. -->
      <segment_size>10485760</segment_size>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>loopback</transport_id>
      <type>UDPv4</type>
      <maxInitialPeersRange>64</maxInitialPeersRange>
      <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="loopback" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>shared_memory</transport_id>
        <transport_id>loopback</transport_id>
      </userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
      <port><offsetd3>${MFD_PORT_OFFSET}</offsetd3></port>
      <builtin>
        <!-- We hear no multicast, so a plain `ros2` command finds us only by our announcements. -->
        <discovery_config>
          <leaseAnnouncement><sec>0</sec><nanosec>900000000</nanosec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <initialPeersList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </initialPeersList>
      </builtin>
    </rtps>
  </participant>
  <!-- `ros2 topic pub` lives for 0.1 s after it publishes. If its message came before we knew of
       it, the default delays of 70 and 5 ms leave too little time to ask for it again. -->
  <data_reader profile_name="prompt_reader" is_default_profile="true">
    <times>
      <initialAcknackDelay><sec>0</sec><nanosec>1000000</nanosec></initialAcknackDelay>
      <heartbeatResponseDelay><sec>0</sec><nanosec>1000000</nanosec></heartbeatResponseDelay>
    </times>
  </data_reader>
</profiles>
