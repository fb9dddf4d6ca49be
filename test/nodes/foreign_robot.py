"""Somebody else's robot, under /rover: stamped commands, a lidar at its back, TF and a map."""

import math
from dataclasses import replace

import numpy as np
import rclpy
from geometry_msgs.msg import TransformStamped, TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.settings import DEFAULT_WORLD
from dialogue_structure_ros.sim import lidar
from dialogue_structure_ros.sim.sdf import load_world
from dialogue_structure_ros.sim.simulator import TICK, Simulator
from dialogue_structure_ros.world.pose import Velocity
from dialogue_structure_ros.world.scan import Mount

rclpy.init()
node = rclpy.create_node("rover", namespace="rover")
robot, laser, faults = Simulator(), lidar.Lidar(load_world(DEFAULT_WORLD).visuals), set()
odometry = node.create_publisher(Odometry, "odom", 10)
scans = node.create_publisher(LaserScan, "scan", qos_profile_sensor_data)
moving = node.create_publisher(TFMessage, "/tf", 10)


def transform(parent, child, x, yaw):
    joint = TransformStamped(child_frame_id=child)
    joint.header.frame_id, joint.transform.translation.x = parent, x
    joint.transform.rotation.z, joint.transform.rotation.w = math.sin(yaw / 2), math.cos(yaw / 2)
    return TFMessage(transforms=[joint])


def tick():
    if "hung" not in faults:
        robot.tick()
    reading = Odometry(child_frame_id="" if "nameless" in faults else "base")
    reading.header.frame_id, reading.header.stamp = "odom", conversions.stamp(robot.time)
    pose, place = robot.pose, reading.pose.pose
    place.position.x, place.position.y = pose.x, pose.y
    place.orientation.z, place.orientation.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
    odometry.publish(reading)
    moving.publish(transform("map", "odom", 10.0, 0))
    scan = LaserScan(angle_min=-math.pi, angle_increment=lidar.BEAM_SPACING, range_max=12.0)
    scan.header.frame_id = "laser"
    scan.header.stamp = conversions.stamp(robot.time + 30 * ("skew" in faults))
    scan.ranges = laser.ranges(
        replace(Mount(-0.15).placed_at(pose), yaw=pose.yaw + math.pi)
    ).tolist()
    if "blinkered" in faults:
        scan.ranges = scan.ranges[: len(scan.ranges) // 2]
    scans.publish(scan)


def drive(command):
    # Real time until now, since a faster clock would cut the time that discovery has.
    timer.timer_period_ns = round(TICK / 3 * 1e9)
    robot.drive(Velocity(command.twist.linear.x, command.twist.angular.z))


# A glass wall across the lobby, at x = 1.2 in the odometry's frame.
cells = np.zeros((48, 2), np.int8) + 100
grid = OccupancyGrid(data=cells.ravel().tolist())
grid.header.frame_id, grid.info.resolution, grid.info.height, grid.info.width = "map", 0.05, 48, 2
grid.info.origin.position.x, grid.info.origin.position.y = 11.15, -1.2
node.create_publisher(OccupancyGrid, "map", topics.LATEST).publish(grid)
fixed = node.create_publisher(TFMessage, "/tf_static", topics.LATEST)
fixed.publish(transform("base", "laser", -0.15, math.pi))
node.create_subscription(TwistStamped, "cmd_vel", drive, 1)
node.create_subscription(String, "fault", lambda message: faults.add(message.data), 1)
timer = node.create_timer(TICK, tick)
rclpy.spin(node)
