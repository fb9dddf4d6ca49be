"""Prints what the commander is told, as another project's node would. Argument: a namespace."""

import sys

import rclpy
from std_msgs.msg import String

rclpy.init()
node = rclpy.create_node("foreign", namespace=sys.argv[1])
node.create_subscription(String, "dm/to_commander", lambda told: print(told.data, flush=True), 10)
rclpy.spin(node)
