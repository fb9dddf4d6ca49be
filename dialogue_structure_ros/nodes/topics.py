"""Topic names, relative to the team's namespace, and their qualities of service."""

from rclpy.qos import DurabilityPolicy, HistoryPolicy, QoSProfile, ReliabilityPolicy

from dialogue_structure_ros.dialogue import utterance

COMMANDER_TEXT = "commander/text"
NAVIGATOR_TEXT = "navigator/text"
TO_COMMANDER = "dm/to_commander"
TO_NAVIGATOR = "dm/to_navigator"
TURNS = "dm/turns"
PROPOSALS = "dm/proposals"
CHOICES = "dm/choices"
DESK = "dm/desk"
WIZARD_TO_COMMANDER = "wizard/to_commander"
WIZARD_TO_NAVIGATOR = "wizard/to_navigator"
WIZARD_CHOICE = "wizard/choice"
WIZARD_MODE = "wizard/mode"
ORDERS = "navigator/orders"
REPORTS = "navigator/reports"
VIEW = "navigator/view"
DRIVE = "navigator/drive"
TAKE_PICTURE = "navigator/take_picture"
HINDRANCE = "navigator/hindrance"
SETTINGS = "settings"
BATCH = "replay/batch"
BATCH_DONE = "replay/done"
AUDIO = "audio"
SPEECH_STATUS = "speech/status"
TRIAL = "trial"
CORRECTIONS = "corrections"
SITUATION = "situation"
SITUATION_LABELS = "situation/labels"
UTTERANCES = "utterances"
STRUCTURE = "structure"
PICTURE = "commander/picture"
HEARTBEAT = "heartbeat"
DIAGNOSTICS = "/diagnostics"
CMD_VEL = "cmd_vel"
ODOMETRY = "odom"
SCAN = "scan"
CAMERA = "camera/image_raw"
LIDAR_MOUNT = "lidar_mount"
MAP = "map"
MARKERS = "markers"
TF = "/tf"
TF_STATIC = "/tf_static"
GUARDED_CMD_VEL = "gazebo/cmd_vel"
COMPRESSED_CAMERA = "camera/image_raw/compressed"

VOICE_OF = {utterance.COMMANDER: "commander/audio", utterance.NAVIGATOR: "navigator/audio"}
SPOKEN_ON = {utterance.COMMANDER: "commander/speech", utterance.NAVIGATOR: "navigator/speech"}
SAID_ON = {
    utterance.COMMANDER: COMMANDER_TEXT,
    utterance.NAVIGATOR: NAVIGATOR_TEXT,
    utterance.TO_COMMANDER: WIZARD_TO_COMMANDER,
    utterance.TO_NAVIGATOR: WIZARD_TO_NAVIGATOR,
}

# Reliable, and deep enough for a burst. Volatile, so that a restarted node gets no old order.
DIALOGUE = QoSProfile(depth=4000)
# A state: whoever joins later gets the latest one.
LATEST = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# A best-effort subscription matches a publisher of either kind.
SENSOR = QoSProfile(
    history=HistoryPolicy.KEEP_LAST, depth=2, reliability=ReliabilityPolicy.BEST_EFFORT
)
# Sent again after an outage, an old heartbeat would pass for a sign of life.
PULSE = QoSProfile(depth=20, reliability=ReliabilityPolicy.BEST_EFFORT)
EVERY_READING = QoSProfile(depth=500, reliability=ReliabilityPolicy.BEST_EFFORT)
