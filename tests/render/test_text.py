"""The layout of a mail's plain text."""

from pbem.render.text import GLUE, WIDTH, columns, spoken, tabulated, verbatim, wrap


def is_order(line):
    return line.strip() == "resign"


def table(*rows):
    return tabulated(rows, is_order=is_order).split("\n")


def test_a_cell_that_looks_like_a_value_stays_as_written():
    assert table(["007", "False"], ["1e5", "1,000"], ["2.50", "nan"]) == [
        "  007  | False",
        "  1e5  | 1,000",
        "  2.50 | nan",
    ]


def test_bars_line_up_after_wide_and_combining_letters():
    assert table(["山田", "1"], ["Zoe\u0308", "2"], ["Cleo", "3"]) == [
        "  山田 | 1",
        "  Zoe\u0308  | 2",
        "  Cleo | 3",
    ]


def test_a_wide_table_wraps_its_longest_column_and_keeps_glued_words_together():
    lines = table(["Ann", [f"two{GLUE}words " * 12 + "end", "more"]])
    assert (len(lines), lines[-1]) == (3, "      | more")
    assert max(map(columns, lines)) <= 76
    assert sum(line.count("two words") for line in lines) == 12


def test_a_row_that_would_be_an_order_is_marked():
    assert table(["Ann"], ["resign"]) == ["  Ann", "~ resign"]


def test_an_order_never_ends_a_paragraph_on_a_line_of_its_own():
    lines = wrap("word " * 14 + "resign", is_order=is_order).split("\n")
    assert lines[1:] == ["word resign"]


def test_a_players_words_fit_the_width_whatever_they_hold():
    lines = spoken("\x1b[2J\x07 " + "山" * 100 + " x" * 100, "Ann:", is_order=is_order).split("\n")
    assert all(line.startswith("  Ann: ") for line in lines)
    assert max(len(line) + line.count("山") for line in lines[1:]) <= WIDTH


def test_a_long_link_in_somebodys_own_text_stays_whole():
    link = "https://example.org/" + "a" * 90
    assert verbatim(f"See {link} now", is_order=lambda line: False) == f"  See\n  {link}\n  now"
