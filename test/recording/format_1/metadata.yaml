rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: {}
  duration:
    nanoseconds: 5538311967
  files:
  - duration:
      nanoseconds: 5538311967
    message_count: 186
    path: bag_0.mcap
    starting_time:
      nanoseconds_since_epoch: 1799084191121647238
  message_count: 186
  relative_file_paths:
  - bag_0.mcap
  ros_distro: ''
  starting_time:
    nanoseconds_since_epoch: 1799084191121647238
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 1
    topic_metadata:
      name: /tb49ebce7/settings
      offered_qos_profiles: ''
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 10
    topic_metadata:
      name: /tb49ebce7/utterances
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Utterance
      type_description_hash: RIHS01_352401ed64925c968fdb956f2cf5baa514f73e1f528e4d48535ece9a9d7f033a
  - message_count: 3
    topic_metadata:
      name: /tb49ebce7/trial
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Trial
      type_description_hash: RIHS01_83c0e0b29056361e538d221216ee2ebcbc7c930722efa7f4dfef5f078f86e113
  - message_count: 10
    topic_metadata:
      name: /tb49ebce7/structure
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Structure
      type_description_hash: RIHS01_8cd951afb8dd05717aeac5ad17739972cfab6e5e4c649e988bb90837650c8095
  - message_count: 4
    topic_metadata:
      name: /tb49ebce7/situation
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Situation
      type_description_hash: RIHS01_e416a857b1806013c8e588a822eac3828cd28605519a14f7d159b5fcaf5d9337
  - message_count: 0
    topic_metadata:
      name: /tb49ebce7/situation/labels
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Situation
      type_description_hash: RIHS01_e416a857b1806013c8e588a822eac3828cd28605519a14f7d159b5fcaf5d9337
  - message_count: 1
    topic_metadata:
      name: /tb49ebce7/corrections
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Correction
      type_description_hash: RIHS01_84b8c8f8639267b3b80b46b3da2e2731e13ba0f5b79e796ac869f831add0383a
  - message_count: 3
    topic_metadata:
      name: /tb49ebce7/dm/proposals
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Proposal
      type_description_hash: RIHS01_bc1c26e9e773e5d3cc26ecfb26e9c9489ad912b09bfcd4ac52777f713d8e3574
  - message_count: 3
    topic_metadata:
      name: /tb49ebce7/dm/choices
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Choice
      type_description_hash: RIHS01_96f88bcdacf620f1dea4f36e602b29d8acd02ba23bd7101ad4d224510156cd42
  - message_count: 7
    topic_metadata:
      name: /tb49ebce7/dm/desk
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Desk
      type_description_hash: RIHS01_6ae9bbea1d53cdb74db08f73659d663d363aec1fa4b2b9e74dff6f147aa7440c
  - message_count: 1
    topic_metadata:
      name: /tb49ebce7/lidar_mount
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Mount
      type_description_hash: RIHS01_e213464923126c32dd2adc8f535e8a8c715924a8383592b8ad039ad1b51559e3
  - message_count: 1
    topic_metadata:
      name: /tb49ebce7/commander/picture
      offered_qos_profiles: ''
      serialization_format: cdr
      type: sensor_msgs/msg/CompressedImage
      type_description_hash: RIHS01_15640771531571185e2efc8a100baf923961a4d15d5569652e6cb6691e8e371a
  - message_count: 94
    topic_metadata:
      name: /tb49ebce7/odom
      offered_qos_profiles: ''
      serialization_format: cdr
      type: nav_msgs/msg/Odometry
      type_description_hash: RIHS01_3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0
  - message_count: 47
    topic_metadata:
      name: /tb49ebce7/scan
      offered_qos_profiles: ''
      serialization_format: cdr
      type: sensor_msgs/msg/LaserScan
      type_description_hash: RIHS01_64c191398013af96509d518dac71d5164f9382553fce5c1f8cca5be7924bd828
  - message_count: 1
    topic_metadata:
      name: /tb49ebce7/audio
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Audio
      type_description_hash: RIHS01_506b66046d7098ba7f561e029a215ccb90a5dcc59b5e97a2d77385db38aa76d6
  - message_count: 0
    topic_metadata:
      name: /tb49ebce7/commander/audio
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Audio
      type_description_hash: RIHS01_506b66046d7098ba7f561e029a215ccb90a5dcc59b5e97a2d77385db38aa76d6
  - message_count: 0
    topic_metadata:
      name: /tb49ebce7/navigator/audio
      offered_qos_profiles: ''
      serialization_format: cdr
      type: dialogue_structure_ros/msg/Audio
      type_description_hash: RIHS01_506b66046d7098ba7f561e029a215ccb90a5dcc59b5e97a2d77385db38aa76d6
  version: 8
