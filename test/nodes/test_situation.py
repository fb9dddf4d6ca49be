import io

from PIL import Image
from sensor_msgs.msg import CompressedImage
from skimage import data as photographs
from support import CHAT

from dialogue_structure_ros import msg


def test_the_live_estimate_makes_the_manager_careful_and_the_robot_slow(
    team, scene_model, tmp_path
):
    (tmp_path / "p.yaml").write_text(
        f"situation: {{ros__parameters: {{scene: '{scene_model}', period: 0.3}}}}\n"
        "navigator: {ros__parameters: {place_speeds: 'Outdoor=0.1, Indoor=0.1, Home=0.1'}}"
    )
    team.listen("situation", msg.Situation)
    team.start("params:=p.yaml", "speech:=none")
    for line in CHAT:
        team.say(line)
    estimates = team.got["situation"]
    team.until(
        lambda: estimates and estimates[-1].place.label != "unknown" != estimates[-1].style.label
    )
    assert (estimates[-1].style.label, estimates[-1].modalities) == ("Chat", ["text", "video"])
    team.idle(0.3)
    team.say("move forward 3 feet")
    team.until_told("Was that meant for me?")
    assert team.got["cmd_vel"] == []
    team.say("yes")
    team.until(lambda: len(team.got["cmd_vel"]) > 15)
    assert max(command.linear.x for command in team.got["cmd_vel"]) == 0.1


def test_compressed_frames_count_and_damaged_ones_do_no_harm(team, scene_model, tmp_path):
    (tmp_path / "p.yaml").write_text(f"situation: {{ros__parameters: {{scene: '{scene_model}'}}}}")
    team.listen("situation", msg.Situation)
    camera = team.node.create_publisher(CompressedImage, "camera/image_raw/compressed", 1)
    team.start("params:=p.yaml", "speech:=none", "sim:=none")
    camera.publish(CompressedImage(format="jpeg", data=b"\xff\xd8\xff nonsense"))
    Image.fromarray(photographs.coffee()).save(jpeg := io.BytesIO(), "JPEG")
    team.node.create_timer(0.5, lambda: camera.publish(CompressedImage(data=jpeg.getvalue())))
    team.until(lambda: any(each.place.label == "Restaurant" for each in team.got["situation"]))
    assert team.got["situation"][-1].modalities == ["video"]
