import math
import subprocess
import sys

import pytest
from sensor_msgs.msg import Image, LaserScan

from dialogue_structure_ros.recording import messages


def test_padded_rows_and_channel_order_are_honoured():
    frame = Image(height=2, width=1, encoding="bgr8", step=4, data=[1, 2, 3, 0, 4, 5, 6, 0])
    assert messages.picture(frame).tobytes() == bytes([3, 2, 1, 6, 5, 4])


@pytest.mark.parametrize(
    ("encoding", "size", "cause"), [("rgb8", 5, "do not fit"), ("yuv", 6, "yuv")]
)
def test_a_frame_that_cannot_be_read_is_refused(encoding, size, cause):
    with pytest.raises(ValueError, match=cause):
        messages.picture(Image(height=2, width=1, encoding=encoding, step=3, data=[0] * size))


def test_only_real_readings_are_obstacles():
    ranges = [0.0, math.nan, math.inf, 99.0, 2.0, -math.inf]
    scan = messages.scan(LaserScan(range_min=0.1, range_max=10.0, ranges=ranges))
    assert scan.points()[:, 0].tolist() == [2.0, 0.01]


def test_a_node_without_its_packages_names_the_interpreter_and_the_cure():
    code = (
        "import sys; sys.modules['onnxruntime'] = None; sys.argv[1:] = ['structure'];"
        "from dialogue_structure_ros.nodes.__main__ import main; main()"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith(sys.executable)
    assert "pip install" in result.stderr


@pytest.mark.parametrize(
    ("encoding", "data", "colour"),
    [
        ("yuv422", [85, 76, 255, 76], (254, 0, 0)),
        ("yuv422_yuy2", [76, 85, 76, 255], (254, 0, 0)),
        ("mono16", [0, 200, 0, 200], (200, 200, 200)),
    ],
)
def test_two_byte_encodings(encoding, data, colour):
    frame = Image(height=1, width=2, step=4, encoding=encoding, data=data)
    assert messages.picture(frame).convert("RGB").getpixel((1, 0)) == pytest.approx(colour, abs=2)
