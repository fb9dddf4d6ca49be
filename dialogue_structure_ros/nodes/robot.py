"""What both kinds of navigator need of the robot: its wheels, its senses and its camera."""

import math
import time
from dataclasses import asdict

from diagnostic_msgs.msg import DiagnosticStatus
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CompressedImage, Image, LaserScan

from dialogue_structure_ros import msg, written_numbers
from dialogue_structure_ros.faults import RecentFault
from dialogue_structure_ros.navigator.guard import Guard
from dialogue_structure_ros.nodes import conversions, tf, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.nodes.wheels import Wheels
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.situations import LIFETIME
from dialogue_structure_ros.world.frames import Frames
from dialogue_structure_ros.world.pose import STILL, Pose
from dialogue_structure_ros.world.scan import Mount

_VIEW_PERIOD = 0.09
_PATIENCE = 5.0


class RobotNode(LeanNode):
    """A subclass calls `attach` once it has its guard, and overrides the public `on_` methods."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.settings = declared(self, NavigatorSettings())
        self.wheels, self.frames = Wheels(self), Frames()
        self.odometry_frame = ""
        self._pictures = self.create_publisher(CompressedImage, topics.PICTURE, 20)
        self._mounts = self.create_publisher(msg.Mount, topics.LIDAR_MOUNT, topics.LATEST)
        self._views = self.create_publisher(CompressedImage, topics.VIEW, topics.SENSOR)
        self._diagnostics, self._camera_fault = Diagnostics(self, "robot"), RecentFault()
        self._came_at = dict.fromkeys((topics.ODOMETRY, topics.SCAN), time.monotonic() + _PATIENCE)
        self._situation_at = self._viewed_at = -math.inf
        self._told_mount: Mount | None = None
        given = written_numbers.mount(self.settings.lidar_mount)
        self._given_mount = given and Mount(*given)

    def attach(self, guard: Guard) -> None:
        self._guard, listen = guard, self.create_subscription
        self.watch_sensor(Odometry, topics.ODOMETRY, self._on_odometry)
        self.watch_sensor(LaserScan, topics.SCAN, self._on_scan)
        # Raw, so that the many frames that nobody asked for are never decoded.
        self.watch_sensor(Image, topics.CAMERA, self._on_frame, raw=True)
        listen(msg.Situation, topics.SITUATION, self._on_situation, 1)
        listen(msg.Trial, topics.TRIAL, self._on_trial, topics.DIALOGUE)
        tf.listen(self, self.frames, is_static=True)
        self.every(0.5, self._tend)

    def on_pose(self, stamp: float, pose: Pose) -> None:
        raise NotImplementedError

    def on_frame(self, serialised: bytes) -> None:
        raise NotImplementedError

    def warning(self) -> str:
        return ""

    def destroy_node(self) -> None:
        self.wheels.drive(STILL)
        time.sleep(0.05)  # a message is lost if its publisher goes at once
        super().destroy_node()  # type: ignore[no-untyped-call]

    def send_picture(self, frame: Image) -> bool:
        """Whether the frame was fit to send."""
        if picture := self._compressed(frame, quality=92):
            self._pictures.publish(picture)
        return picture is not None

    def _compressed(self, frame: Image, quality: int) -> CompressedImage | None:
        picture = CompressedImage(header=frame.header, format="jpeg")
        try:
            picture.data.frombytes(conversions.jpeg(frame, quality))
        except ValueError as error:
            self._camera_fault.note(f"A camera frame is dropped: {error}.")
            return None
        return picture

    def _on_odometry(self, message: Odometry) -> None:
        stamp, senses = messages.time_of(message), self._guard.senses
        if senses.has_odometry and stamp == senses.time:
            return  # a driver that has hung may go on sending its last reading
        if pose := messages.pose(message):
            self._came_at[topics.ODOMETRY] = time.monotonic()
            self.odometry_frame, self.wheels.frame = message.header.frame_id, message.child_frame_id
            self.on_pose(stamp, pose)

    def _on_scan(self, message: LaserScan) -> None:
        self._came_at[topics.SCAN], senses = time.monotonic(), self._guard.senses
        mount = self._mount_of(message.header.frame_id) if senses.has_odometry else None
        is_lost = senses.has_odometry and mount is None
        self._guard.lidar_fault = "I don't know where my lidar is mounted" * is_lost
        if mount:
            if mount != self._told_mount:
                self._told_mount = mount
                senses.set_mount(mount)
                self._mounts.publish(msg.Mount(**asdict(mount)))
            senses.add_scan(messages.scan(message))

    def _mount_of(self, frame: str) -> Mount | None:
        if self._given_mount or not (frame and self.wheels.frame):
            return self._given_mount
        if frame == self.wheels.frame:
            return Mount()
        found = self.frames.place_of(frame, self.wheels.frame)
        return found and Mount(found[0].x, found[0].y, found[0].yaw, found[1])

    def _on_frame(self, serialised: bytes) -> None:
        self.on_frame(serialised)
        is_due = (now := time.monotonic()) - self._viewed_at > _VIEW_PERIOD
        if is_due and self._views.get_subscription_count():
            self._viewed_at = now
            if view := self._compressed(deserialize_message(serialised, Image), quality=70):
                self._views.publish(view)

    def _on_situation(self, message: msg.Situation) -> None:
        self._situation_at, found = time.monotonic(), messages.situation(message)
        self._guard.speed_limit = found.speed_limit(
            self.settings.place_speeds, self.settings.max_speed
        )

    def _on_trial(self, trial: msg.Trial) -> None:
        """The next participant has not been warned."""
        if trial.event == msg.Trial.START:
            self._guard.may_turn_blind = False

    def _tend(self) -> None:
        if time.monotonic() - self._situation_at > LIFETIME:
            self._guard.speed_limit = math.inf
        if error := self._sensor_fault():
            self._diagnostics.set(DiagnosticStatus.ERROR, error)
        elif warning := self.wheels.fault or self._camera_fault.text or self.warning():
            self._diagnostics.set(DiagnosticStatus.WARN, warning)
        else:
            self._diagnostics.set()

    def _sensor_fault(self) -> str:
        for topic, came_at in self._came_at.items():
            if time.monotonic() - came_at > self.settings.sensor_timeout:
                return f"Nothing usable comes on {self.resolve_topic_name(topic)}."
        if self._guard.lidar_fault:
            return (
                "TF does not place the scan's frame, level, on the odometry's child frame. Name"
                " both and publish that on /tf_static, or set the navigator's lidar_mount."
            )
        if self._guard.senses.scan and not self._guard.has_fresh_scan:
            return "The scans' stamps differ from the odometry's. Put both on one clock."
        return ""
