import pytest
from django.db import connection

from tavern.chronicle import story
from tavern.dice import Tone
from tavern.play.results import Result
from tavern.tables.models import Audience, Entry, Standing


def journal(night, *texts, **fields):
    Entry.objects.bulk_create(Entry(table=night.table, text=text, **fields) for text in texts)


def rolled(night, what, total, tone, thread=None, **fields):
    result = Result(who="Bob", what=what, total=total, tone=tone, thread=thread or what)
    journal(night, what, result=result.to_json(), **fields)


def moments(page):
    return [" ".join(each.text.split()) for each in page.select(".chronicle li")]


def test_the_story_reads_by_session_and_scene_without_what_was_undone(night, gm, bob):
    bob.do("tray", notation="d6", why="luck", faces="4")
    bob.do("tray", notation="d6", why="a mistake")
    night.undo()
    gm.do("end-session")
    gm.do("start-session")
    gm.do("add-scene", name="The *vault*", text="Cold.\n# Dark.")
    gm.do("whisper", to=[bob.seat], text="<b>[Run](x)")

    page = bob.page("chronicle/")
    assert [each.text for each in page.select("h2, h3")] == [
        *("Session 1", "Thirty Minutes or Less"),
        *("Session 2", "Thirty Minutes or Less", "The *vault*"),
    ]
    assert "Bob rolls 1d6 for luck: 4." in moments(page)
    assert "mistake" not in page.text
    assert bob.client.get(night.url("chronicle.md?session=2")).text == (
        "# The Last Slice\n\n## Session 2\n\n### Thirty Minutes or Less\n\n- Session 2 begins.\n\n"
        "### The \\*vault\\*\n\n> Cold.\n> \\# Dark.\n\n"
        "- *(secret)* The GM whispers: “\\<b\\>\\[Run\\](x)”\n"
    )


def test_a_long_journal_comes_in_pages_or_whole(night, gm, django_assert_max_num_queries):
    journal(night, *(f"Step {n}." for n in range(450)))
    pages = [moments(gm.page(f"chronicle/?q=step&page={n}")) for n in (1, 2, 3)]
    assert [len(page) for page in pages] == [200, 200, 50]
    with django_assert_max_num_queries(25):
        whole = moments(gm.page("chronicle/?q=step&page=all"))
    assert whole == [f"Step {n}." for n in range(450)] == [m for page in pages for m in page]


@pytest.mark.parametrize("path", ["chronicle.md", "chronicle/?page=all"])
def test_the_database_is_let_go_before_a_long_story_is_written(night, gm, monkeypatch, path):
    def needs_the_database_alone(entry):
        if entry.text == "Step 0.":
            # Like another connection's commit, SQLite refuses this while any read is open.
            with connection.cursor() as cursor:
                cursor.execute("CREATE TABLE spare (x int)")
                cursor.execute("DROP TABLE spare")
        return False

    journal(night, "Step 0.", scene="The start")
    journal(night, *(f"Step {n}." for n in range(1, 2500)))
    monkeypatch.setattr(story, "opens_a_scene", needs_the_database_alone)
    assert "Step 2499." in gm.client.get(night.url(path)).text


def test_search_finds_the_words_of_a_scene_once_it_has_opened(night, gm, bob):
    gm.do("add-scene", name="The vault", text="A Chandelier sways.", notes="Mimic.", later=True)
    assert "Nothing matches" in bob.page("chronicle/?q=chandelier").text
    gm.do("open-scene", scene=night.state.scenes[-1])
    assert "A Chandelier sways." in bob.page("chronicle/?q=chandelier").text
    assert "Nothing matches" in bob.page("chronicle/?q=mimic").text


def test_search_takes_words_in_any_order_and_case_and_marks_as_text(night, gm):
    journal(night, "Élodie rolls 2d6+1.", "Elodie rolls 2d66.")
    assert moments(gm.page("chronicle/?q=2D6%2B1+élodie")) == ["Élodie rolls 2d6+1."]
    assert moments(gm.page("chronicle/?q=(.*")) == []
    assert "at most 80" in gm.page(f"chronicle/?q={'x' * 81}").text
    assert gm.page("chronicle/?session=99&page=-1&q=%00").select("[role=alert]")


def test_highlights_are_the_sessions_best_and_worst_public_rolls_as_they_ended(night, gm):
    rolled(night, "Last week", 30, Tone.GREAT, session=0)
    rolled(night, "Hidden", 30, Tone.GREAT, audience=Audience.PRIVATE)
    rolled(night, "Undone", 30, Tone.GREAT, standing=Standing.STRUCK)
    rolled(night, "Before aid", 1, Tone.BAD, thread="aided")
    rolled(night, "Aided", 7, Tone.GOOD, thread="aided")
    for what, total, tone in [
        ("Fine", 25, Tone.GOOD),
        ("Lucky", 12, Tone.GREAT),
        ("Luckier", 14, Tone.GREAT),
        ("Poor", 3, Tone.BAD),
        ("Awful", 5, Tone.TERRIBLE),
    ]:
        rolled(night, what, total, tone)
    journal(night, "Bob hits.\nThe dragon is down.", notable="The dragon is down.")
    gm.do("end-session")

    great, deeds, terrible = night.screen().select(".highlights ul")
    assert [each.span.text.strip() for each in great("li")] == ["Luckier", "Lucky", "Fine"]
    assert [each.span.text.strip() for each in terrible("li")] == ["Awful", "Poor"]
    assert deeds.text == "The dragon is down."


def test_highlights_say_what_each_roll_faced_and_never_repeat_a_line(night, gm):
    for thread, foe in enumerate(("the king", "the king", "the king", "the goose")):
        roll = Result(
            who="Bob", what="Check", against=f"against {foe}", tone=Tone.BAD, thread=str(thread)
        )
        journal(night, "Bob fails.", result=roll.to_json())
    gm.do("end-session")
    assert [each.text for each in night.screen().select(".highlights span")] == [
        "Check against the king",
        "Check against the goose",
    ]


def test_the_next_session_opens_with_previously_until_the_first_roll(night, gm, bob):
    night.open_scene(2)
    journal(night, "The dragon is down.", notable="The dragon is down.")
    gm.do("end-session")
    gm.do("start-session")
    for page in (night.screen(), bob.page()):
        previously = page.select_one(".previously").text
        assert "Thirty Minutes or Less → The Dragon's Larder" in previously
        assert "The dragon is down." in previously
    bob.do("tray", notation="d6")
    assert not night.screen().select(".previously")


def test_opening_a_scene_after_the_end_starts_the_next_session(night, gm):
    gm.do("end-session")
    night.open_scene(2)
    assert not night.screen().select(".cover")
    assert [each.text for each in gm.page("chronicle/").select("h2, h3")][-2:] == [
        "Session 2",
        "The Dragon's Larder",
    ]
