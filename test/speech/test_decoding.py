import io

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.speech.decoding import Format, StreamDecoder, read_sound
from dialogue_structure_ros.speech.spectrum import RATE


def tone(rate, channels):
    return np.repeat(0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate), channels)


def packed(samples, name):
    bits, order = int(name.strip("SUFLBE")), ">" if name.endswith("BE") else "<"
    if name[0] == "F":
        return samples.astype(f"{order}f{bits // 8}").tobytes()
    whole = np.rint((samples + (name[0] == "U")) * 2 ** (bits - 1)).astype("<i8")
    columns = whole.view(np.uint8).reshape(-1, 8)[:, : bits // 8]
    return (columns if order == "<" else columns[:, ::-1]).tobytes()


def encoded(container, codec, rate=44100):
    file = io.BytesIO()
    with av.open(file, "w", container) as out:
        stream = out.add_stream(codec, rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(tone(rate, 2).astype("f4")[None], "flt", "stereo")
        frame.sample_rate = rate
        out.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def assert_is_the_tone(samples):
    assert len(samples) == pytest.approx(RATE, rel=0.1)
    middle = samples[4000:12000]
    assert 2 * np.abs(np.fft.rfft(middle)).argmax() == 440
    assert middle.std() == pytest.approx(0.5 / 2**0.5, rel=0.06)


@given(
    st.sampled_from("S8 U8 S16LE S16BE U16LE S24LE S24BE S32LE F32LE F32BE F64LE".split()),
    st.sampled_from([8000, 16000, 22050, 44100, 48000]),
    st.sampled_from([1, 2, 6, 9]),
    st.integers(999, 20_000),
)
def test_any_usual_format_in_messages_of_any_size_gives_the_same_sound(name, rate, channels, size):
    data, decoder = packed(tone(rate, channels), name), StreamDecoder(Format(rate, channels, name))
    parts = [decoder.decode(data[at : at + size]) for at in range(0, len(data), size)]
    assert_is_the_tone(np.concatenate(parts))


def test_mp3_is_decoded_even_when_joined_in_mid_frame():
    data, decoder = encoded("mp3", "mp3")[100:], StreamDecoder(Format(16000, 1, "S16LE", "MP3"))
    parts = [decoder.decode(data[at : at + 300]) for at in range(0, len(data), 300)]
    assert_is_the_tone(np.concatenate(parts))


def test_bytes_that_are_not_the_declared_mp3_are_not_played():
    with pytest.raises(ValueError, match="mp3"):
        StreamDecoder(Format(16000, 1, "S16LE", "mp3")).decode(packed(tone(48000, 1), "S16LE"))


@pytest.mark.parametrize(
    ("format_", "cause"),
    [
        (Format(16000, 1, "S16LE", "opus"), "'opus'"),
        (Format(16000, 1, "S20LE"), "'S20LE'"),
        (Format(0, 1, "S16LE"), "at 0 Hz"),
        (Format(16000, 0, "S16LE"), "0 channels"),
    ],
)
def test_a_format_that_cannot_be_decoded_is_named(format_, cause):
    with pytest.raises(ValueError, match=cause):
        StreamDecoder(format_)


@pytest.mark.parametrize(
    "kind", [("wav", "pcm_s24le"), ("flac", "flac"), ("mp3", "mp3"), ("ipod", "aac")]
)
def test_files_go_by_their_content(tmp_path, kind):
    (tmp_path / "x.dat").write_bytes(encoded(*kind))
    assert_is_the_tone(np.concatenate(list(read_sound(tmp_path / "x.dat"))))


@pytest.mark.parametrize("content", [b"", b"just words", b"ffconcat version 1.0\nfile other.wav\n"])
def test_a_file_that_is_not_sound_is_named(tmp_path, content):
    (tmp_path / "other.wav").write_bytes(encoded("wav", "pcm_s16le"))
    (tmp_path / "x.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"x\.wav: "):
        list(read_sound(tmp_path / "x.wav"))
