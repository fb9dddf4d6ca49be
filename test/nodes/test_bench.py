from support import assert_refused, mfd


def test_a_short_soak_loses_nothing_and_figures_stand_beside_their_floors():
    result = mfd("bench", "start", "soak", "--utterances", "1500")
    assert result.returncode == 0, result.stderr
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in result.stdout.splitlines()]
    assert rows[2][1] == "`mfd --help`"
    assert rows[2][3].startswith("importing typer")
    assert [row[2] for row in rows if row[1].startswith("Lost, doubled or reordered")] == ["0"]


def test_an_unknown_part_is_named():
    assert_refused(mfd("bench", "everything"), "everything", "soak")
