from ecs_tetris.text import one_line, printable, visible


def test_what_steers_a_terminal_or_a_line_is_taken_out():
    assert printable("a\x1b[2J\u202eb\ud800\u2028\n") == "a[2Jb"


def test_what_a_script_needs_stays():
    text = "می\u200cروم 山\u3000田 👩\u200d🚀"
    assert printable(text) == text


def test_words_stay_apart_on_one_line():
    assert one_line(" a\r\nb\0c\t") == "a b c"


def test_a_programs_words_keep_only_what_shows():
    assert visible("a b\u0a0b\u200d\u3000\x1b山") == "a b山"
