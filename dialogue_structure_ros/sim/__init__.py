"""The embedded simulator: no GL, no display, and the same SDF worlds as Gazebo."""
