"""The navigator's steps, poses, and the places that the robot moves in."""
