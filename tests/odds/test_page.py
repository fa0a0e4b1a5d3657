import pytest
from bs4 import BeautifulSoup

from tavern.play.game import installed_games


@pytest.fixture
def page(client):
    """With no database, no table and nobody signed in."""

    def page(slug, status=200, **query):
        response = client.get(f"/odds/{slug}/", query)
        assert response.status_code == status
        return BeautifulSoup(response.content, "html.parser")

    return page


def figures(chart):
    rows = chart.select("tbody tr")
    return {row.th.text.strip(): [cell.text.strip() for cell in row.select("td")] for row in rows}


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.slug)
def test_every_games_charts_draw_the_figures_in_their_tables(page, game):
    charts = page(game.slug).select(".chart")
    assert charts
    for chart in charts:
        for bar, cells in zip(chart.select(".bars > svg"), figures(chart).values(), strict=True):
            widths = [float(each["width"].rstrip("%")) for each in bar.select("rect.slice")]
            listed = [float(cell.strip("<>%")) for cell in cells if cell != "0%"]
            assert widths == pytest.approx(listed, abs=0.1)
            assert sum(widths) == pytest.approx(100, abs=0.01)


def test_broken_tales_charts_one_to_twelve_dice(page):
    by_dice = figures(page("broken-tales", successes=5, opposition=3).select(".chart")[0])
    assert list(by_dice) == ["1 die", *(f"{dice} dice" for dice in range(2, 13))]
    assert [cells[-1] for cells in by_dice.values()][:4] == ["83.3%", "69.4%", "57.9%", "48.2%"]


def test_broken_tales_shows_what_each_mix_of_soma_and_dice_buys(page):
    standard = page("broken-tales", successes=1, opposition=3).select(".chart")[2]
    assert figures(standard) == {
        "3 Soma + 0 dice": ["0%", "0%", "100%", "0%"],
        "2 Soma + 1 die": ["16.7%", "0%", "83.3%", "0%"],
        "1 Soma + 2 dice": ["30.6%", "0%", "69.4%", "0%"],
        "0 Soma + 3 dice": ["42.1%", "0%", "57.9%", "0%"],
    }


def test_the_roll_that_was_asked_about_is_given_as_fractions(page):
    answer = page("muncie", modifier="0").select(".answer .fraction")
    assert [each.text for each in answer] == ["5/12", "5/12", "1/6"]


def test_absurd_input_is_kept_and_answered_with_the_limit(page):
    refused = page("broken-tales", status=422, dice="5000")
    assert "use a whole number from 0 to 20" in refused.text
    assert refused.select_one("[name=dice]")["value"] == "5000"
    assert not refused.select(".chart")


def test_a_game_that_is_not_installed_has_no_page(client):
    assert client.get("/odds/chess/").status_code == 404
