"""The automatic navigator: carries out steps, closed-loop on odometry and lidar."""
