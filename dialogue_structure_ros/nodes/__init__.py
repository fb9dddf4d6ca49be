"""Thin ROS 2 adapters round the core, and the only code that imports rclpy."""
