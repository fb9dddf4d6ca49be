# Where the lidar sits on the robot, in metres and radians from the point that odometry tracks.
float64 ahead
float64 left
float64 yaw
bool upside_down
