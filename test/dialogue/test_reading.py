import csv
import io
from datetime import datetime, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DIALOGUE, HEADER, write_table

from dialogue_structure_ros.dialogue.reading import read_transcript
from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import STREAMS, Structure, Utterance
from dialogue_structure_ros.dialogue.writing import write_transcript
from dialogue_structure_ros.errors import InputError


def content(transcript):
    start = transcript.utterances[0].time
    rows = zip(transcript.utterances, transcript.structures, strict=True)
    return [(u.id, u.stream, u.text, round(u.time - start, 3), s) for u, s in rows]


@pytest.fixture
def clean(tmp_path):
    return read_transcript(write_table(tmp_path / "trial_transcript.txt"))


def test_a_clean_file(clean):
    assert clean.name == "trial"
    assert clean.utterances[2] == Utterance("3", "CMD", "a couple of feet, please", 7.25)
    assert clean.structures[3] == Structure(1, "3", "translation-r-direct", spans_run=True)
    assert clean.structures[4] == Structure(None)


def as_csv(rows, separator=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def retimed(spell):
    return [HEADER, *((row[0], spell(float(row[1])), *row[2:]) for row in DIALOGUE)]


def dated(pattern, day=datetime(2024, 2, 1, 23, 59, 50)):
    return retimed(lambda seconds: (day + timedelta(seconds=seconds)).strftime(pattern))


@pytest.mark.parametrize(
    "text",
    [
        as_csv([HEADER, *DIALOGUE]),
        as_csv([HEADER, *DIALOGUE], "\t", "\r"),
        "\ufeff" + as_csv(retimed(lambda seconds: str(seconds).replace(".", ",")), ";"),
        as_csv([["Trial 3, morning"], [], HEADER, [""] * 7, *DIALOGUE, [], [""] * 7]),
        as_csv([[f" {name.upper()} " for name in HEADER], *DIALOGUE]),
        as_csv([HEADER, *((*r[:2], r[2].lower(), r[3], *map(str.upper, r[4:])) for r in DIALOGUE)]),
        as_csv([row[::-1] for row in (HEADER, *DIALOGUE)]),
        as_csv([(*HEADER[:5], "rel", "ant"), *DIALOGUE], "\t"),
        as_csv(retimed(lambda seconds: f"{45000.5 + seconds / 86400:.12f}")),
        as_csv(dated("%Y-%m-%d %H:%M:%S.%f")),
        as_csv(dated("%d/%m/%Y %H:%M:%S.%f")),
        as_csv(dated("%m/%d/%Y %I:%M:%S.%f %p")),
        as_csv(dated("%H:%M:%S.%f", datetime(2024, 2, 1, 9))),
    ],
)
def test_other_ways_of_saving_it_read_the_same(tmp_path, clean, text):
    path = tmp_path / "other.csv"
    path.write_bytes(text.encode())
    assert content(read_transcript(path)) == content(clean)


def test_scouts_unescaped_quotes_and_tabs(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(
        'id\ttime\tstream\ttext\n1\t0\tCMD\t"say "go" now"\n2\t1\tRN\t"done\tand sent"\n'
    )
    assert [u.text for u in read_transcript(path).utterances] == ['say "go" now', "done\tand sent"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found no header"),
        ("id,time,text\n1,0,hi\n", "found no header"),
        ("id,time,stream\n1,0,CMD\n2,1,RN\n", "found no header"),
        ("id,stream,text\n", "no rows"),
        ("id,stream,text\n1,CMD,a\n1,RN,b\n", "row 3: id 1 is already that of row 2"),
        ("id,stream,text\n1,CMD,left, then right\n", "row 2: 4 cells under 3 columns"),
        ("id,time,stream,text\n1,soon,CMD,a\n", "row 2: 'soon' is not a time"),
        ('id,stream,text\n1,CMD,"open\n2,RN,b\n', "row 2: a quoted cell is malformed"),
        ("stream,text,Text\nCMD,a,b\n", "row 1: two columns could be the text"),
        ("ID#,Timestamp,Commander,RN\n1,0,a,b\n", "row 2: both CMD and RN have text"),
    ],
)
def test_a_faulty_file_is_named_with_its_row_and_cause(tmp_path, text, cause):
    path = tmp_path / "bad.csv"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"bad\.csv: .*{cause}"):
        read_transcript(path)


@pytest.mark.parametrize(("name", "cause"), [("a.txt", "not UTF-8"), ("a.xlsx", "workbook")])
def test_other_bytes_are_refused(tmp_path, name, cause):
    (tmp_path / name).write_bytes("id\tstream\ttext\n".encode("utf-16"))
    with pytest.raises(InputError, match=cause):
        read_transcript(tmp_path / name)


TEXTS = st.text("ab =+1\"',;|é<>@-", min_size=1, max_size=12).map(str.strip).filter(bool)


@pytest.mark.parametrize("suffix", [".txt", ".xlsx"])
@given(said=st.lists(st.tuples(st.sampled_from(STREAMS), TEXTS), min_size=1, max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, suffix, said):
    rows = tuple(
        Row(Utterance(str(n), stream, text, n), Structure(1, str(n - 1), "continue"), str(n))
        for n, (stream, text) in enumerate(said, 1)
    )
    path = tmp_path_factory.mktemp("written") / f"t{suffix}"
    write_transcript(Transcript("t", rows), path)
    assert read_transcript(path).rows == rows


def test_a_formula_stays_text_in_a_workbook(tmp_path):
    write_transcript(Transcript("t", (Row(Utterance("=2", "CMD", "=1+1")),)), tmp_path / "t.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert [(c.value, c.data_type) for c in cells if c.value][:2] == [("=2", "s"), ("=1+1", "s")]


def test_every_scout_file_reads_and_its_two_formats_agree(data):
    texts = {path.stem: read_transcript(path) for path in (data / "scout").glob("*/*.txt")}
    books = sorted((data / "scout").glob("*/*.xlsx"))
    assert len(books) == len(texts) == 239
    for path in books:
        text, book = texts[path.stem], read_transcript(path)
        count = len(text.rows)  # most text files lack the workbook's last row
        assert [(u.id, u.stream) for u in book.utterances[:count]] == [
            (u.id, u.stream) for u in text.utterances
        ]
        assert book.structures[:count] == text.structures
