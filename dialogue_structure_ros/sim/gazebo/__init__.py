"""Running real Gazebo on the same worlds."""
