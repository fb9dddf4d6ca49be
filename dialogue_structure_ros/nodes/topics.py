"""Topic names, relative to the team's namespace, and their qualities of service."""

from rclpy.qos import HistoryPolicy, QoSProfile, ReliabilityPolicy

COMMANDER_TEXT = "commander/text"
NAVIGATOR_TEXT = "navigator/text"
TO_COMMANDER = "dm/to_commander"
TO_NAVIGATOR = "dm/to_navigator"
TURNS = "dm/turns"
UTTERANCES = "utterances"
STRUCTURE = "structure"
PICTURE = "commander/picture"
HEARTBEAT = "heartbeat"
DIAGNOSTICS = "/diagnostics"
CMD_VEL = "cmd_vel"
ODOMETRY = "odom"
SCAN = "scan"
CAMERA = "camera/image_raw"

# Reliable, and deep enough for a burst. Volatile, so that a restarted node gets no old order.
DIALOGUE = QoSProfile(depth=4000)
# A best-effort subscription matches a publisher of either kind.
SENSOR = QoSProfile(
    history=HistoryPolicy.KEEP_LAST, depth=2, reliability=ReliabilityPolicy.BEST_EFFORT
)
