import json
from itertools import pairwise
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.ruleset import Clause
from operations.features.advisors.demo import play_rounds
from operations.features.secrets.keyevents.definition import KeyEvent
from operations.features.secrets.keyevents.services import fire_key_event, write_key_event
from operations.features.setting_up.houserules.services import adopt_draft, edit_draft
from operations.features.story.history import stretch
from operations.features.story.history.timeline import timeline
from operations.play import corrections
from operations.reading.changes import tribe_values
from operations.reading.report import RoundReport
from operations.state.game import play
from operations.state.scene import Scene
from tests.corrections.support import correct, undo
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of
from tribes.viewers import Viewer

from .saga import loaded, reveal


def figures(table, role="player", **query):
    charts = soup_of(table.get(role, "charts", **query)).select("[data-figure]")
    return {chart["id"]: json.loads(chart["data-figure"]) for chart in charts}


def trace(figure, name):
    return next(each for each in figure["data"] if each.get("name") == name)


def marks(figure, kind):
    return [x for each in figure["data"] if each.get("meta") == kind for x in each["x"]]


def test_a_point_says_why_it_moved_and_leads_to_its_round(saga):
    figure = figures(saga)["insurgency"]
    rabbit = trace(figure, "Rabbit")
    assert rabbit["y"] == [65, 69, 71]
    assert "+2 Unrest<br>+2 Sabotage" in rabbit["hovertext"][1]
    assert figure["links"]["1"][0] == saga.url("round", 1)
    assert len(figure["layout"]["shapes"]) == 5


def test_a_correction_is_a_cause_and_its_reason_stays_text(saga):
    with play(saga.id, saga.gm) as game:
        corrections.correct_tribe(game, "dog", "insurgency", 50, "<b>Oops</b>")
    assert "+41 Correction: &lt;b&gt;Oops" in trace(figures(saga)["insurgency"], "Dog")["hovertext"][-1]


def test_lost_cells_and_announced_key_events_are_marked(saga):
    now = (Clause("round", "at-least", 1),)
    fire_key_event(saga.gm, write_key_event(saga.gm, KeyEvent("Secret title", now, "", "The dam breaks.")))
    figure = figures(saga)["insurgency"]
    assert (marks(figure, "lost"), marks(figure, "key-event")) == ([2], [3])
    assert "Secret title" not in json.dumps(figure)


def test_capacity_is_charted_for_the_gm_alone_until_all_is_revealed(saga):
    assert figures(saga, "gm")["capacity"]["data"][0]["y"] == [100, 96, 96]
    assert set(figures(saga)) == {"insurgency", "insurgency-by-tribe", "population", "cells"}
    reveal(saga)
    assert "capacity" in figures(saga, "spectator")


def test_every_chart_has_its_data_as_a_table(saga):
    page = soup_of(saga.get("gm", "charts"))
    assert [len(chart.select("tbody tr")) for chart in page.select("[data-figure]")] == [3] * 5
    assert [cell.text for cell in page.select("#cells tbody tr")[1].select("td")][4] == "1 / 6"


def test_tribes_differ_by_head_and_dash_as_well_as_colour(saga):
    lines = [each for each in figures(saga)["insurgency"]["data"] if "legendgroup" in each]
    assert len({each["head"] for each in lines}) == len({each["line"]["dash"] for each in lines}) == 8


def test_no_head_strays_into_another_tribes_panel(saga):
    # The script places every head on a figure's first axes.
    panels = [panel for figure in figures(saga).values() for panel in figure.get("panels", ())]
    assert len(panels) == 16
    assert not any("head" in each for panel in panels for each in panel["data"])


def test_an_undone_round_leaves_the_charts(saga):
    undo(saga)
    assert marks(figures(saga)["insurgency"], "lost") == []


@pytest.mark.parametrize("seed", range(3))
def test_the_causes_add_up_to_every_change(table, seed):
    with table.seeds():
        play_rounds(table.campaign, 12, Random(seed))
    correct(table, corrections.correct_capacity, 77)
    chapters = timeline(Scene(Viewer.seated(table.campaign.seats.get(role="gm")))).chapters
    assert chapters[-1].position == table.position
    for old, new in pairwise(chapters):
        assert sum(cause.change for cause in new.why("capacity")) == new.capacity - old.capacity
        for key, tribe in new.position.tribes.items():
            for value in ("insurgency", "population"):
                change = getattr(tribe, value) - getattr(old.position.tribes[key], value)
                assert sum(cause.change for cause in new.why(value, key)) == change


def test_a_reports_before_and_after_are_the_charts_two_points(saga):
    correct(saga, corrections.correct_tribe, "dog", "insurgency", 50)
    saga.roll_unrest()
    correct(saga, corrections.correct_tribe, "dog", "population", 90)
    correct(saga, corrections.add_cell, "cat")
    correct(saga, corrections.destroy_cell, "badger-1")
    saga.play_round()
    scene = Scene(Viewer.unseated(saga.campaign))
    for old, new in pairwise(timeline(scene).chapters):
        rows = RoundReport(scene, new.round).changes.tribes
        assert {row.habitat.key: row.before for row in rows} == tribe_values(scene.names, old.position)
        assert {row.habitat.key: row.after for row in rows} == tribe_values(scene.names, new.position)


def test_each_round_stands_before_the_bands_of_its_time(saga):
    bands = DEFAULT_RULESET.rules.bands[:2]
    edit_draft(saga.gm, lambda old: replace(old, rules=replace(old.rules, bands=bands)))
    adopt_draft(saga.gm)
    assert len(figures(saga)["insurgency"]["layout"]["shapes"]) == 5
    saga.play_round()
    layout = figures(saga)["insurgency"]["layout"]
    left, right = layout["xaxis"]["range"]
    ends = [left + shape["x1"] * (right - left) for shape in layout["shapes"]]
    assert ends == pytest.approx([2.5] * 5 + [right] * 2)


def test_a_mood_that_is_too_narrow_for_its_name_goes_without(saga):
    first, second, third, *_ = DEFAULT_RULESET.rules.bands
    bands = (first, second, replace(third, lowest=second.lowest + 2))
    edit_draft(saga.gm, lambda old: replace(old, rules=replace(old.rules, bands=bands)))
    adopt_draft(saga.gm)
    saga.play_round()
    saga.play_round()
    newest = figures(saga)["insurgency"]["layout"]["shapes"][-3:]
    assert [shape.get("label", {}).get("text") for shape in newest] == [first.name, None, third.name]


def test_the_axis_does_not_say_after_a_round_that_is_being_played(saga):
    def title():
        return figures(saga)["insurgency"]["layout"]["xaxis"]["title"]["text"]

    assert title() == "After round"
    saga.roll_unrest()
    assert title() == "Round (3 is still being played)"


def test_an_unseen_operation_is_named_beside_the_tribes_only_after_the_reveal(db):
    unseen = tuple(replace(each, seen=False) for each in DEFAULT_RULESET.watchers.operations)
    table = Table(
        ruleset=replace(DEFAULT_RULESET, watchers=replace(DEFAULT_RULESET.watchers, operations=unseen))
    )
    with loaded():
        table.play_round(watchers=[("handouts", "ape"), ("informers", "cat")])

    def named(role):
        pages = [("tribe", "ape"), ("tribe", "cat"), ("charts",), ("history-csv", "watchers")]
        texts = [table.get(role, *page).getvalue().decode() for page in pages]
        return [[name for name in ("Handouts", "Informers") if name in text] for text in texts]

    assert named("player") == [[], [], [], []]
    assert named("gm") == [[], [], [], ["Handouts", "Informers"]]
    reveal(table)
    assert named("player") == [["Handouts"], ["Informers"], ["Handouts"], ["Handouts", "Informers"]]


def test_a_long_campaign_is_thinned_and_any_stretch_can_be_seen_whole(saga, monkeypatch):
    monkeypatch.setattr(stretch, "MOST_POINTS", 2)
    saga.play_round()
    saga.play_round()
    assert trace(figures(saga)["insurgency"], "Dog")["x"] == [0, 2, 4]
    assert trace(figures(saga, first=2, last=3)["insurgency"], "Dog")["x"] == [2, 3]
    assert "Enter a whole number" in text_of(saga.get("player", "charts", first="x"))


@pytest.mark.parametrize(
    "route", ["history", "charts", "chronicle", "luck", "tribes-and-cells", "chronicle-file", "history-xlsx"]
)
def test_more_rounds_need_no_more_queries(saga, route):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert saga.get("gm", route).status_code == 200
        return len(queries)

    count()
    saga.play_round(("purge", "ape", "players"))
    before = count()
    for _ in range(3):
        saga.play_round(("purge", "ape", "players"))
    assert count() == before


def test_before_the_first_round_the_history_says_what_will_come(table):
    assert "The story is yet to be written" in text_of(table.get("player", "history"))
    assert figures(table) == {}
