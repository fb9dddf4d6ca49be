<?xml version="1.0" encoding="UTF-8"?>
<!-- For network:=open, on a link that may lose packets. Discovery is left to ROS's own settings. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>shared_memory</transport_id>
      <type>SHM</type>
      <segment_size>10485760</segment_size>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>udp</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="open" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>shared_memory</transport_id>
        <transport_id>udp</transport_id>
      </userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
      <port><offsetd3>${MFD_PORT_OFFSET}</offsetd3></port>
      <builtin>
        <discovery_config>
          <leaseAnnouncement><sec>0</sec><nanosec>900000000</nanosec></leaseAnnouncement>
        </discovery_config>
      </builtin>
      <!-- A datagram that IP has to split is lost with any of its pieces; DDS resends its own. -->
      <propertiesPolicy>
        <properties>
          <property><name>fastdds.max_message_size</name><value>${MFD_DATAGRAM_BYTES}</value></property>
        </properties>
      </propertiesPolicy>
    </rtps>
  </participant>
  <!-- By default a lost message, even a stop, is sent again only after three seconds. -->
  <data_writer profile_name="prompt_writer" is_default_profile="true">
    <historyMemoryPolicy>PREALLOCATED_WITH_REALLOC</historyMemoryPolicy>
    <times>
      <heartbeatPeriod><sec>0</sec><nanosec>30000000</nanosec></heartbeatPeriod>
    </times>
  </data_writer>
</profiles>
