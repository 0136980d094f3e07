"""Tales on the pages, and the words that the GM and the players put in."""

import re
import shutil
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import translation

from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.features.story.tale import phrasebook
from operations.features.story.tale.happenings import CellSpoke, Wording
from operations.features.story.tale.reading.tales import coming_tale, tale_of, tales
from operations.features.story.tale.services import reword, speak_for
from operations.play import leading
from operations.play.corrections import correct_capacity
from operations.reading.report import RoundReport
from operations.state.reusing import forget_everything
from operations.state.scene import Scene
from tests.archive.saga import exported, imported
from tests.corrections.support import correct, undo
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused
from tribes.models import Campaign
from tribes.viewers import Viewer

pytestmark = pytest.mark.django_db


def to_the_records(table):
    """Ember's assault far from home destroys it, and the players recruit a cell."""
    table.order("recruitment", "rabbit", "players")
    table.order("assault", "ape", "reptile-1", note="For the eggs")
    table.watch("patrol", "ape")
    table.watch("abductions", "dog")
    table.call_time()
    table.mission("success")
    return table


@pytest.fixture
def waiting(planning):
    return to_the_records(planning)


@pytest.fixture
def reported(waiting):
    waiting.keep_records()
    assert "reptile-1" not in waiting.position.cells
    return waiting


def tale(table, number=1):
    return tale_of(Scene(Viewer.unseated(table.campaign)), number)


def coming(table):
    return coming_tale(RoundReport(Scene(Viewer.seated(table.gm)).afresh(), 1))


def change(table, key, **sent):
    return table.post("gm", "reword-tale", **{"step": table.campaign.step, "key": key} | sent)


def of_ember(told):
    return next(p for key, p in told.passages.items() if key.startswith("order:") and "Rabbits" not in p.text)


def test_the_tale_opens_the_report_and_its_copies_alike_for_everyone(reported):
    told = tale(reported)
    for role in ("gm", "player", "spectator"):
        first = soup_of(reported.get(role, "round", 1)).select_one("#report > :first-child")
        assert [part.text for part in first.select("h2, .round-tale p")] == [told.title, *told.paragraphs]
    call_command("report", str(reported.id), stdout=(out := StringIO()))
    assert out.getvalue().replace("\\", "").split("\n\n")[1:4] == [f"## {told.title}", *told.paragraphs]
    assert told.paragraphs[0] in text_of(reported.get("player", "copy-round", 1))
    assert "Ember" in told.paragraphs[0] and "Bramble" in told.paragraphs[1]
    assert "For the eggs" not in str(told)


def test_every_beat_has_a_line_and_only_the_gm_hears_of_unseen_work(waiting):
    def lines(role):
        last = int(soup_of(waiting.get(role, "board", round=1, beat=0)).select_one(".beat progress")["max"])
        beats = (soup_of(waiting.get(role, "board", round=1, beat=beat)) for beat in range(last + 1))
        return [beat.select_one(".beat .passage").text.strip() for beat in beats]

    before = lines("gm")
    waiting.keep_records()
    after = lines("player")
    assert lines("gm") == after and len(before) == len(after) + 1
    assert [line for line in before[:-1] if line not in after] == [before[3]] and "Apes" in before[3]


def test_the_tale_goes_out_as_the_gm_saw_it_with_the_new_cells_name(waiting):
    seen = coming(waiting)
    assert tale(waiting) is None
    waiting.keep_records()
    assert tale(waiting) == seen


def test_the_gm_rewrites_a_line_or_asks_for_another_and_the_rest_stays(waiting):
    first, revision = coming(waiting), Viewer.unseated(waiting.campaign).revision
    for key, sent in [("title", {"text": "A draft"}), ("title", {"text": " The <b>long\r\nnight "})]:
        assert change(waiting, key, **sent).status_code == 302
    for key in first.passages.keys() - {"title"}:
        change(waiting, key, take=1, text="Ignored")
        assert coming(waiting).passages[key].text not in (first.passages[key].text, "Ignored")
        if key != "closing":
            change(waiting, key, take=0)
    assert Viewer.unseated(waiting.campaign).revision == revision
    assert "long night" in text_of(waiting.get("gm", "reword-tale"))
    waiting.keep_records()
    told = tale(waiting)
    assert {key for key, passage in told.passages.items() if passage != first.passages[key]} == {
        "title",
        "closing",
    }
    assert soup_of(waiting.get("spectator", "round", 1)).select_one("#tale h2").text == "The <b>long night"
    assert not Scene(Viewer.seated(waiting.pia)).events().filter(data__contains="A draft").exists()
    with translation.override("de"):
        assert tale(waiting).title == "The <b>long night"
    verify(waiting.id)


def test_a_wording_that_comes_too_late_or_is_too_long_is_refused_and_shown_again(waiting):
    refused = [change(waiting, "title", text="Long " * 20), change(waiting, "nothing", text="Long ago")]
    step = waiting.campaign.step
    waiting.keep_records()
    refused.append(change(waiting, "closing", text="Long after", step=step))
    for response in refused:
        assert response.status_code == 422 and "This was not saved: Long" in text_of(response)
    assert "Long" not in tale(waiting).title + tale(waiting).passages["closing"].text


def test_a_wording_outlasts_undone_records_but_not_the_result_that_it_told_of(waiting):
    reword(waiting.gm, waiting.campaign.step, "title", Wording("Ours"))
    waiting.keep_records()
    undo(waiting)
    assert (tale(waiting), coming(waiting).title) == (None, "Ours")
    undo(waiting)
    waiting.mission("failure")
    waiting.keep_records()
    assert tale(waiting).title != "Ours"


def test_a_leader_writes_the_line_and_the_epitaph_and_chooses_whether_the_note_is_told(reported):
    def write(**sent):
        assert reported.post("player", "cell-words", 1, "reptile-1", **sent).status_code == 302
        return " ".join(tale(reported).paragraphs)

    dealt = of_ember(tale(reported)).text
    assert soup_of(reported.get("player", "round", 1)).select_one("#own-words a").text == "† Ember"
    words = write(line="We went <i>singing.", epitaph="Never cold")
    assert "We went <i>singing." in words and "“Never cold”" in words
    assert dealt not in words and "For the eggs" not in words
    assert "Never cold" in text_of(reported.get("spectator", "cell", "reptile-1"))
    words = write(with_note="on")
    assert dealt in words and "“For the eggs”" in words and "Never cold" not in words
    assert of_ember(tale(reported)).authors == (reported.pia.name,)
    assert "singing" not in str(exported(reported.id, Sight.GM))


def test_only_its_leader_writes_for_a_cell_and_the_gm_can_only_take_the_words_out(planning):
    Campaign.objects.update(wants_leaders=True)
    leading.share_out(planning.pia)
    table = planning
    leads = table.campaign.cells.get(key="reptile-1").leader == table.pia.number
    leader, other = (table.pia, table.paul) if leads else (table.paul, table.pia)
    table.order("assault", "ape", "reptile-1", by=leader)
    table.play_round()
    for seat in (other, table.gm):
        with pytest.raises(Refused, match="Only its leader"):
            speak_for(seat, 1, "reptile-1", "Mine", "", False)
    for _twice in range(2):
        speak_for(leader, 1, "reptile-1", "Rude words.", "", False)
    assert len(table.happenings(CellSpoke)) == 1
    assert "Take these words out" in text_of(table.get("gm", "cell-words", 1, "reptile-1"))
    table.post("gm", "cell-words", 1, "reptile-1")
    assert "Rude" not in str(tale(table))


def test_a_players_words_are_left_out_if_an_undo_changes_what_happened(reported):
    speak_for(reported.pia, 1, "players", "We found them.", "Not dead", False)
    assert "We found them." in str(tale(reported)) and "Not dead" not in str(tale(reported))
    undo(reported)
    response = reported.post("player", "cell-words", 1, "players", line="Typed meanwhile")
    assert response.status_code == 422 and "Typed meanwhile" in text_of(response)
    undo(reported)
    reported.mission("failure")
    reported.keep_records()
    assert "We found them." not in str(tale(reported))


def test_an_imported_campaign_has_the_same_tales(waiting):
    reword(waiting.gm, waiting.campaign.step, "title", Wording("Ours"))
    waiting.keep_records()
    speak_for(waiting.pia, 1, "reptile-1", "We ran.", "Never cold", True)
    assert tale_of(Scene(Viewer.unseated(imported(exported(waiting.id)))), 1) == tale(waiting)


def test_a_round_reads_the_same_alone_or_in_the_book_and_after_a_release_adds_lines(
    reported, monkeypatch, tmp_path
):
    monkeypatch.setattr("operations.features.story.tale.reading.tales.VOLUME", 2)
    reported.play_round()
    before = tales(Scene(Viewer.unseated(reported.campaign)))
    shutil.copytree(phrasebook.LINES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "2/en").mkdir(parents=True)
    new = "\n".join(f"A new line, number {number}." for number in range(500))
    (tmp_path / "2/en/more.toml").write_text(f'opening = """{new}"""')
    monkeypatch.setattr(phrasebook, "LINES", tmp_path)
    forget_everything()
    reported.play_round()
    reported.play_round()
    after = tales(Scene(Viewer.unseated(reported.campaign)))
    assert [after[1], after[2]] == list(before.values())
    assert ["A new line" in each.passages["opening"].text for each in after.values()] == [False] * 3 + [True]
    assert after == {number: tale(reported, number) for number in after}


def test_tales_know_that_the_watchers_are_broken_until_they_recover(planning, monkeypatch):
    monkeypatch.setattr("operations.features.story.tale.reading.tales.VOLUME", 1)
    correct(planning, correct_capacity, 0)
    for _round in range(3):
        planning.play_round()
    correct(planning, correct_capacity, 50)
    for _round in range(2):
        planning.play_round()
    told = tales(Scene(Viewer.unseated(planning.campaign)))
    lines = phrasebook.phrasebook().pools["afterwards.opening"]
    openings = "|".join(lines).replace("[", "(").replace("]", ")")
    assert [n for n in told if re.fullmatch(openings, told[n].passages["opening"].text)] == [2, 3, 4]
    assert told[3] == tale(planning, 3)
