"""Input past a limit is refused in one line, under a cap on memory and processor time."""

import resource
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest
from PIL import Image
from support import assert_refused, mfd, write_table

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.manager.first_response import first_response
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.sim.sdf import read_sdf
from dialogue_structure_ros.situation.media import frames
from dialogue_structure_ros.speech.decoding import Format, StreamDecoder


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def sparse(path):
    with path.open("wb") as file:
        file.truncate(20 * 10**9)


def many_rows(path):
    path.write_text("stream,text\n" + "RN,a\n" * 10**7)


def many_cells(path):
    path.write_text("stream,text\n" + "," * 5 * 10**7)


def wide_sheet(path):
    book = openpyxl.Workbook()
    for row in range(1, 10_000):
        book.active.cell(row, 16_384, "x")
    book.save(path)


def zip_bomb(path):
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("a.onnx", "w") as part:
        part.writelines([bytes(10**7)] * 52)


def aliases(path):
    lines = [
        f"a{n + 1}: &a{n + 1} {{{', '.join(f'k{k}: *a{n}' for k in range(9))}}}" for n in range(12)
    ]
    path.write_text("\n".join(["a0: &a0 {ros__parameters: {}}", *lines]))


def entities(path):
    declared = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    path.write_text(
        f'<!DOCTYPE sdf [<!ENTITY e0 "boom">{declared}]><sdf><world>&e10;</world></sdf>'
    )


def huge_picture(path):
    Image.new("1", (9000, 9000)).save(path, "PNG")


@pytest.mark.parametrize(
    ("make", "name", "command"),
    [
        (sparse, "a.txt", "parse {}"),
        (sparse, "a.jsonl", "respond {}"),
        (sparse, "a.txt", "up --script {}"),
        (sparse, "a.yaml", "up params:={}"),
        (many_rows, "a.csv", "parse {}"),
        (many_cells, "a.csv", "parse {}"),
        (wide_sheet, "a.xlsx", "parse {}"),
        (zip_bomb, "a.xlsx", "parse {}"),
        (zip_bomb, "a.zip", "parse fine.txt --model {}"),
        (aliases, "a.yaml", "up params:={}"),
    ],
)
def test_a_file_past_its_limit(tmp_path, make, name, command):
    make(tmp_path / name)
    write_table(tmp_path / "fine.txt")
    result = mfd(*command.format(name).split(), cwd=tmp_path, preexec_fn=capped)
    assert_refused(result, name, "limit")


def test_a_world_whose_entities_unfold(tmp_path):
    entities(tmp_path / "a.sdf")
    with pytest.raises(InputError, match="limit"):
        read_sdf(tmp_path / "a.sdf")


def test_an_endless_utterance_is_refused_unless_it_says_stop():
    endless = "turn left 90 degrees and " * 10**6
    assert "too long" in first_response([endless], Replies())["to_commander"][0]
    assert first_response([f"{endless}no, stop"], Replies())["to_navigator"] == ["stop"]


def test_messages_past_their_limits_are_refused_before_they_are_decoded(tmp_path):
    huge_picture(png := tmp_path / "a.png")
    with pytest.raises(InputError, match="40 megapixels"):
        next(frames(png))
    with pytest.raises(ValueError, match="40 megapixels"):
        messages.compressed_picture(SimpleNamespace(data=png.read_bytes()[:200]))
    with pytest.raises(ValueError, match="40 megapixels"):
        messages.picture(SimpleNamespace(encoding="mono8", width=9000, height=9000, step=9000))
    with pytest.raises(ValueError, match="16 MB"):
        StreamDecoder(Format(16_000, 1, "S16LE")).decode(bytes(17 * 10**6))
