import lxml.html
import pytest

from tests.support.competitions import new, play_out


@pytest.mark.slow
def test_an_event_has_a_table_and_a_cross_table_without_deleted_names(host, tmp_path):
    new(host, "round-robin", "--rounds", 2, names=("Ben", "Cleo", "Ann"))
    play_out(host)
    host.pbem("player", "delete", "Ben", "--yes")
    host.pbem("publish", tmp_path / "site")
    assert 'href="events/spring.html"' in (tmp_path / "site/index.html").read_text()
    page = (tmp_path / "site/events/spring.html").read_text()
    rows = [[cell.text_content() for cell in row] for row in lxml.html.fromstring(page).iter("tr")]
    assert rows[1:4] == [["1", "Ann", "4", "4"], ["2", "Anonymous 1", "2", "4"], ["3", "Cleo", "0", "4"]]
    assert rows[6] == ["2. Anonymous 1", "0 · 0", "", "1 · 1"]
    assert "Ben" not in page
