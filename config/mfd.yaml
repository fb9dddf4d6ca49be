# The nodes' parameters, in metres, radians and seconds unless a name says otherwise.
# To change some, put them in a file of the same shape and pass params:=FILE.

manager:
  ros__parameters:
    confirm_above_metres: 15.0    # an order that goes farther in all is read back first
    confirm_above_degrees: 360.0  # likewise one that turns farther to one side
    question_lifetime: 60.0       # an unanswered question lapses after this
    navigator_patience: 45.0      # silence and stillness are reported after this; at thrice it, the order fails
    min_confidence: 0.6           # a predicted link below this is not acted on
    min_speech_confidence: 0.6    # speech that is recognised with less is read back first
    confirm_in_styles: Chat, Meeting, Discussion  # in such talk, an order may only have been overheard
    formal_with: Social relationships  # the relations that get the formal replies
    casual_with: Family, Friends
    sight_range: 8.0              # how far off an object on the site map is recognised
    field_of_view_degrees: 80.0   # the camera's

navigator:                        # with navigator:=wizard, these limits hold for the person too
  ros__parameters:
    robot_radius: 0.22
    footprint: ""                 # corners, ahead and left, in place of the radius: [[0.3, 0.2], ...]
    lidar_mount: ""               # [ahead, left, yaw], and maybe "upside down", in place of TF
    stopping_gap: 0.2             # kept between the robot and whatever blocks it
    max_speed: 0.5
    place_speeds: Home=0.3, Restaurant=0.3, Car=0.1  # lower limits for some estimated places
    max_turn_rate: 1.0
    acceleration: 0.8
    turn_acceleration: 2.0
    sensor_timeout: 1.0           # the robot stops when odometry or scans are older than this

speech:
  ros__parameters:
    threads: 2
    audio_topic: audio            # the commander's open microphone
    audio_info_topic: audio_info  # for ros-drivers' audio_common
    live_speech_topic: commander/live_speech  # hri_msgs, such as /humans/voices/<id>/speech

situation:
  ros__parameters:
    period: 2.0                   # between estimates; a change that a line brings is sent at once
    scene: google/siglip-base-patch16-224
    guess_activity: false         # zero-shot from the camera; its accuracy has not been measured
    audio_topic: audio            # for a model of your own that uses sound
    audio_info_topic: audio_info

sim:                              # a gazebo section takes the same
  ros__parameters:
    speed: 1.0                    # simulated seconds per real second
    frame_rate: 2.0               # camera frames per real second; at least 8 for a human navigator, or 4 in Gazebo
