from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from operations.events.corrections import Undone
from operations.events.phases import Executed, SeedsDrawn, SeedsKept, SeedsRevealed, UnrestRolled
from operations.features.story.history.timeline import timeline
from operations.models import Phase
from operations.play import corrections
from operations.play.campaigns import end_campaign, rename_cell
from operations.play.requests import ask_for_phase, run_request
from operations.state.scene import Scene
from tests.support.pages import notices_of, soup_of, text_of
from tribes.errors import Refused
from tribes.models import Edition
from tribes.viewers import Viewer

from .support import assert_the_log_explains_everything, correct, fields_of, submit, undo

MISSION = ("recruitment", "rabbit", "players")
ROLLED = ("spreading-the-word", "reptile", "reptile-1")


def test_undo_walks_back_through_every_phase_and_stops_at_the_start(table):
    table.play_round(MISSION)
    table.play_round(ROLLED)
    way = [(undone.round, undone.phase) for undone in (undo(table) for _ in range(9))]
    assert way == [
        *((2, phase) for phase in ("records", "execution", "planning", "insurgency")),
        *((1, phase) for phase in ("records", "mission", "execution", "planning", "insurgency")),
    ]
    with pytest.raises(Refused, match="nothing to undo"):
        undo(table)
    assert "nothing to undo" in text_of(table.get("gm", "undo-round"))


def test_the_page_lists_what_will_be_taken_back_and_changes_nothing(planning):
    correct(planning, corrections.correct_capacity, 50)
    rename_cell(planning.pia, "badger-1", "Diggers")
    page = text_of(planning.get("gm", "undo-phase"))
    assert "Unrest stirs" in page
    assert "Capacity: 100 → 50." in page
    assert "The correction made since then is taken back too." in page
    assert "Diggers" not in page
    assert planning.round.phase == Phase.PLANNING

    submit(planning, "undo-phase")
    assert planning.capacity == 100
    assert planning.campaign.cells.get(key="badger-1").name == "Diggers"


def test_a_correction_from_before_the_phase_stays(table):
    correct(table, corrections.correct_tribe, "dog", "insurgency", 50)
    table.roll_unrest()
    undo(table)
    assert table.position.tribes["dog"].insurgency == 50


def test_a_double_click_undoes_once(table):
    table.play_round()
    form = fields_of(table.get("gm", "undo-phase"))
    assert [table.post("gm", "undo-phase", **form).status_code for _ in range(2)] == [302, 302]
    assert len(table.happenings(Undone)) == 1


def test_nothing_is_taken_back_that_the_page_did_not_list(planning):
    form = fields_of(planning.get("gm", "undo-phase")) | {"reason": "Too soon"}
    correct(planning, corrections.add_cell, "dog")
    refused = planning.post("gm", "undo-phase", **form)
    assert refused.status_code == 422
    assert "is founded in the Dog habitat" in text_of(refused)
    planning.post("gm", "undo-phase", **fields_of(refused))
    assert [undone.reason for undone in planning.happenings(Undone)] == ["Too soon"]


def test_everyone_is_told_until_play_moves_on(planning):
    def notices(role):
        return " ".join(notice.text for notice in soup_of(planning.get(role, "board")).select(".notice"))

    submit(planning, "undo-phase", reason="Paul was away")
    for role in ("gm", "player", "spectator"):
        assert "round 1 starts again" in notices(role)
        assert "Paul was away" in notices(role)
    planning.roll_unrest()
    assert "starts again" not in notices("player")


def test_undone_events_stay_on_the_report_struck(planning):
    undo(planning)
    struck = soup_of(planning.get("player", "round", 1)).select("s")
    assert [entry.text[:12] for entry in struck] == ["Unrest stirs"]


def test_what_is_rolled_again_has_fresh_seeds_and_all_are_revealed(planning):
    undo(planning)
    planning.play_round()
    first, second = planning.campaign.events.filter(kind=UnrestRolled.kind)
    assert first.data != second.data
    assert len({drawn.public_hash for drawn in planning.happenings(SeedsDrawn)}) == 3
    (revealed,) = planning.happenings(SeedsRevealed)
    assert list(revealed.seeds) == [kept.public for kept in planning.happenings(SeedsKept)[:2]]


def test_an_undone_execution_waits_for_the_gm(planning):
    planning.order(*ROLLED)
    planning.call_time()
    undo(planning)
    planning.work()
    assert planning.round.phase == Phase.EXECUTION
    address = soup_of(planning.get("gm", "board")).select_one("#buttons form")["action"]

    assert planning.clients["player"].post(address).status_code == 403
    planning.clients["gm"].post(address)
    planning.work()
    assert planning.round.phase == Phase.RECORDS
    assert planning.campaign.events.filter(kind=Executed.kind).count() == 2


def test_an_undone_seal_reopens_both_plans_and_marks_the_round_for_good(planning):
    planning.order(*ROLLED)
    planning.watch("patrol", "dog")
    planning.ready()
    planning.campaign.rounds.update(deadline=timezone.now() - timedelta(hours=1))
    assert not undo(planning).plans_seen
    assert undo(planning).plans_seen
    planning.work()

    reopened = planning.round
    assert (reopened.phase, reopened.deadline) == (Phase.PLANNING, None)
    assert (reopened.operations.count(), reopened.watcher_operations.count()) == (1, 1)
    assert not planning.campaign.seats.filter(ready=True).exists()
    for role in ("gm", "player"):
        assert "Plans were seen" in text_of(planning.get(role, "board"))

    undo(planning)
    planning.play_round()
    assert "Plans were seen" in text_of(planning.get("spectator", "round", 1))
    assert "Plans were seen" not in text_of(planning.get("spectator", "round", 2))


def test_a_later_rounds_drafts_wait_for_it(table):
    table.play_round()
    table.roll_unrest()
    table.order(*ROLLED, note="By night")
    undo(table, "round")
    undo(table, "round")
    assert table.round.number == 1
    table.play_round()
    table.roll_unrest()
    assert [draft.note for draft in table.round.operations.all()] == ["By night"]


def test_a_waiting_request_is_withdrawn(planning):
    ask_for_phase(planning.gm, Phase.PLANNING, planning.campaign.step)
    request = planning.campaign.phase_requests.get(done_at=None)
    undo(planning)
    assert not planning.campaign.phase_requests.filter(done_at=None).exists()
    run_request(request.pk)
    assert planning.round.phase == Phase.INSURGENCY


def test_cells_and_charts_return(table):
    table.play_round(MISSION)
    assert "rabbit-1" in table.position.cells
    undo(table)
    assert "rabbit-1" not in table.position.cells
    assert table.get("gm", "restore-cell", "rabbit-1").status_code == 404
    assert not any(chapter.closed for chapter in timeline(Scene(Viewer.unseated(table.campaign))).rounds)
    assert "What the report will change" in text_of(table.get("gm", "board"))
    table.keep_records()
    assert table.campaign.cells.get(key="rabbit-1").alive


def test_house_rules_outlast_an_undo(planning):
    rules = DEFAULT_RULESET.rules
    deer = replace(rules.habitats[0], key="deer", name="Deer", cells=1)
    newer = replace(DEFAULT_RULESET, rules=replace(rules, habitats=(*rules.habitats, deer)))
    planning.campaign.editions.create(number=2, text=Edition.write(newer))
    planning.play_round()
    assert planning.round.edition.number == 2

    undo(planning)
    assert planning.round.edition.number == 1
    assert "deer" not in planning.position.tribes
    assert_the_log_explains_everything(planning)
    undo(planning, "round")
    assert (planning.round.number, planning.round.edition.number) == (1, 2)
    assert "deer-1" in planning.position.cells
    assert_the_log_explains_everything(planning)


def test_an_ended_campaign_is_not_undone(planning):
    end_campaign(planning.gm)
    with pytest.raises(Refused, match="has ended"):
        undo(planning)


def test_an_undos_notice_does_not_return_when_its_phase_is_reached_by_play(planning):
    planning.play_round()
    planning.roll_unrest()
    undo(planning)
    assert "round 2 starts again" in notices_of(planning.get("player", "board"))
    undo(planning)
    planning.keep_records()
    assert "Undone:" not in notices_of(planning.get("player", "board"))


def test_undoing_the_first_round_keeps_the_cells_of_a_tribe_that_was_left_out_since(planning):
    before, rules = planning.position.cells, DEFAULT_RULESET.rules
    habitats = tuple(replace(habitat, left_out=habitat.key == "badger") for habitat in rules.habitats)
    ruleset = replace(DEFAULT_RULESET, rules=replace(rules, habitats=habitats))
    planning.campaign.editions.create(number=2, text=Edition.write(ruleset))
    planning.play_round()
    undo(planning, "round")
    assert "badger" not in planning.round.edition.ruleset.rules.valley
    assert planning.position.cells == before
    assert_the_log_explains_everything(planning)
