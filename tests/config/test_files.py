import pytest

from ecs_tetris import UserError
from ecs_tetris.settings.files import read_toml

CLEAN = '[player]\nname = "Åna"\n\n[keys]\nleft = [\n  "J",\n]\n'


def read(home, content):
    path = home / "file.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_toml(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(home, encoding, end):
    document = read(home, CLEAN.replace("\n", end).encode(encoding))
    assert document.data == {"player": {"name": "Åna"}, "keys": {"left": ["J"]}}
    assert document.where("keys.left").endswith("file.toml:5")


def test_every_bad_line_is_reported_and_costs_only_itself(home):
    lines = [
        "```toml",
        "[a]",
        "w = “Ana”",
        "x = True",
        "y = 1",
        "z = Ana",
        "list = [1,",
        "v = 2",
        "y = 3",
        "```",
    ]
    document = read(home, "\n".join(lines))
    assert document.data == {"a": {"y": 1, "v": 2}}
    hints = {
        1: "code fence",
        3: "curly",
        4: "lower case",
        6: "needs quotes",
        7: "brackets",
        9: "twice",
        10: "fence",
    }
    assert [int(problem.where.rpartition(":")[2]) for problem in document.problems] == list(hints)
    assert all(hint in p.message for hint, p in zip(hints.values(), document.problems, strict=True))


def test_keys_under_a_broken_header_do_not_land_in_the_table_before(home):
    assert read(home, "[a]\nx = 1\n[b\ny = 2\n[c]\nz = 3").data == {"a": {"x": 1}, "c": {"z": 3}}


def test_a_table_opened_twice_keeps_the_keys_of_both(home):
    document = read(home, "[a]\nx = 1\n[b]\n[a]\ny = 2\n")
    assert document.data == {"a": {"x": 1, "y": 2}, "b": {}}
    assert "twice" in document.problems[0].message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"a = 1\n" + b"\xe9\n" * 99, r"toml:2: not UTF-8"),
        (b"junk\n" * 99, "not TOML"),
    ],
    ids=["large", "latin-1", "junk"],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_reason(home, content, message):
    with pytest.raises(UserError, match=message):
        read(home, content)


def test_deep_nesting_is_a_fault_like_any_other(home):
    assert read(home, "a = " + "[" * 5000 + "\nb = 1").data == {"b": 1}


def test_a_line_in_an_old_code_page_costs_only_itself(home):
    document = read(home, 'a = "Zoë"\nb = 1'.encode("cp1252"))
    assert (document.data, "UTF-8" in document.problems[0].message) == ({"b": 1}, True)


@pytest.mark.parametrize("comment", ["", "#" * 50_000], ids=["short", "long"])
def test_a_file_is_parsed_again_only_once_it_has_changed(home, comment):
    first = read(home, f"a = 1\n{comment}")
    assert read(home, f"a = 1\n{comment}") is first
    assert read(home, f"a = 2\n{comment}").data == {"a": 2}
