import re

import pytest
from django.core.exceptions import ValidationError
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Roll
from operations.events.phases import Executed, MissionDecided, UnrestRolled
from operations.events.tabletop import RealDiceChosen
from operations.models import Phase
from operations.play.real_dice import choose_real_dice
from operations.play.requests import ask_for_phase
from operations.play.undoing import undo
from operations.web.play.faces import read_faces
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused
from tribes.models import RealDice

from .forms import asked, errors, kept, next_action

UNREST = {f"unrest/{tribe}": "3" for tribe in DEFAULT_RULESET.rules.valley}


def send(table, role, route, faces, **more):
    return table.post(role, route, **{"step": table.campaign.step} | faces | more)


@pytest.fixture
def by_hand(table):
    """A table in planning, after a typed 3 for every tribe's unrest."""
    choose_real_dice(table.gm, RealDice.ALL)
    send(table, "player", "unrest-dice", UNREST)
    table.work()
    return table


@pytest.fixture
def sealed(by_hand):
    by_hand.order("purge", "reptile", "reptile-1")
    by_hand.order("demonstration", "badger", "badger-1")
    by_hand.order("sabotage", "rabbit", "players")
    by_hand.watch("drone-watch", "reptile")
    by_hand.watch("repairs", "dog")
    by_hand.call_time()
    return by_hand


FIRST = {
    "badger-1/success": "2222222",
    "badger-1/danger/badger-1": "2 3",
    "reptile-1/success": "6,2,3,4,5",
    "reptile-1/danger/reptile-1": "4",
    "watchers/dog/capacity": "5",
}
EFFECTS = {"reptile-1/insurgency": "6", "reptile-1/population": "2", "reptile-1/capacity": "1"}


@pytest.fixture
def mission(sealed):
    send(sealed, "gm", "execution-dice", FIRST | EFFECTS)
    sealed.work()
    return sealed


@pytest.mark.parametrize("text", ["6 3 1", "631", "6,3,1", " 6, 3; 1 ", "6.3.1", "6-3+1", "６３１"])
def test_faces_are_read_as_people_type_them(text):
    assert read_faces(text, 3) == (6, 3, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("63", "typed 2"),
        ("6311", "typed 4"),
        ("", "typed 0"),
        ("671", "“7”"),
        ("6 10", "“0”"),
        ("3d6", "“d”"),
        ("6\x001", "U+0000"),
        ("1" * 5000, "too long"),
    ],
)
def test_wrong_faces_are_refused_with_the_cause(text, cause):
    with pytest.raises(ValidationError) as refusal:
        read_faces(text, 3)
    assert cause in refusal.value.messages[0]


def test_the_option_is_logged_once(table):
    for _ in range(2):
        table.post("gm", "at-the-table", real_dice="unrest")
    assert table.happenings(RealDiceChosen) == [RealDiceChosen(RealDice.UNREST)]
    assert table.post("gm", "at-the-table", real_dice="loaded").status_code == 422
    assert table.campaign.real_dice == "unrest"


def test_a_player_types_unrest_and_the_report_marks_it(table):
    choose_real_dice(table.gm, RealDice.UNREST)
    assert next_action(table, "player") == table.url("unrest-dice")
    assert asked(table.get("player", "board")) == dict.fromkeys(UNREST, 1)
    send(table, "player", "unrest-dice", UNREST | {"unrest/dog": "6"})
    table.work()
    assert table.position.tribes["dog"].insurgency == 11
    assert "Dice typed in" in text_of(table.get("spectator", "round", 1))
    table.call_time()
    assert not table.happenings(Executed)[0].typed


def test_a_mistake_is_named_at_its_field_and_all_input_is_kept(table):
    choose_real_dice(table.gm, RealDice.UNREST)
    typed = UNREST | {"unrest/ape": "7", "unrest/cat": "<b>"}
    response = send(table, "player", "unrest-dice", typed)
    assert response.status_code == 422
    assert errors(response).keys() == {"unrest/ape", "unrest/cat"}
    assert typed.items() <= kept(response).items()
    assert not table.campaign.phase_requests.exists()


@pytest.mark.parametrize("worked", [False, True])
def test_a_double_click_is_quiet_and_a_second_roller_is_told(table, worked):
    choose_real_dice(table.gm, RealDice.UNREST)
    step = table.campaign.step
    table.post_with_key("player", "unrest-dice", step=step, **UNREST)
    if worked:
        table.work()
    table.post_with_key("player", "unrest-dice", step=step, **UNREST)
    assert "do not count" not in text_of(table.get("player", "board"))
    send(table, "gm", "unrest-dice", UNREST | {"unrest/dog": "1"}, step=step)
    assert "do not count" in text_of(table.get("gm", "board"))
    table.work()
    assert [rolled.rolls[0].faces for rolled in table.happenings(UnrestRolled)] == [(3,)]


def test_faces_do_not_count_where_the_app_rolls(table):
    send(table, "player", "unrest-dice", UNREST)
    with pytest.raises(Refused):
        ask_for_phase(table.pia, Phase.INSURGENCY, table.campaign.step, dict.fromkeys(UNREST, (6,)))
    assert not table.campaign.phase_requests.exists()


def test_execution_asks_for_exactly_the_dice_due_and_says_why(sealed):
    assert next_action(sealed, "gm") == sealed.url("execution-dice")
    response = sealed.get("gm", "board")
    assert asked(response) == {label: len(re.findall(r"\d", text)) for label, text in FIRST.items()}
    assert "8 operation −1 mood −2 Watchers = 5" in text_of(response)


def test_effect_dice_are_asked_only_for_what_succeeded(sealed):
    second = send(sealed, "gm", "execution-dice", FIRST)
    assert (second.status_code, errors(second)) == (200, {})
    assert asked(second).keys() == FIRST.keys() | EFFECTS.keys()
    send(sealed, "gm", "execution-dice", kept(second) | EFFECTS)
    sealed.work()
    sealed.mission("failure")
    sealed.keep_records()
    assert (sealed.position.tribes["reptile"].population, sealed.capacity) == (158, 100)
    # The failed mission rolled nothing, so it is not marked.
    assert text_of(sealed.get("player", "round", 1)).count("Dice typed in") == 3


def test_correcting_an_earlier_face_changes_what_is_asked(sealed):
    corrected = FIRST | EFFECTS | {"reptile-1/success": "22345", "badger-1/success": "6222222"}
    response = send(sealed, "gm", "execution-dice", corrected)
    assert asked(response).keys() - FIRST.keys() == {"badger-1/insurgency"}


def test_later_faces_outlast_a_mistake_in_earlier_ones(sealed):
    response = send(sealed, "gm", "execution-dice", FIRST | EFFECTS | {"reptile-1/success": "6"})
    assert errors(response) == {"reptile-1/success": "5 dice are due here, and you typed 1."}
    assert EFFECTS.items() <= kept(response).items()


@pytest.mark.parametrize("plan", [[], [("repairs", "dog")], [("raid", "reptile"), ("informers", "ape")]])
def test_the_players_wait_alike_however_many_dice_are_due(by_hand, plan):
    for order in plan:
        by_hand.watch(*order)
    by_hand.call_time()
    assert "Waiting for the GM to roll the operations." in text_of(by_hand.get("player", "board"))
    assert next_action(by_hand, "player") is None


def test_with_no_die_due_the_gms_page_sends_the_round_on(by_hand):
    by_hand.call_time()
    form = soup_of(by_hand.get("gm", "board")).select_one("form[data-send-at-once]")
    by_hand.clients["gm"].post(form["action"], {"step": form.select_one("[name=step]")["value"]})
    by_hand.work()
    assert by_hand.round.phase == Phase.RECORDS


def test_unrest_without_dice_needs_no_faces(db):
    table = Table(ruleset=replace(DEFAULT_RULESET, rules=replace(DEFAULT_RULESET.rules, unrest=Roll(0, 2))))
    choose_real_dice(table.gm, RealDice.UNREST)
    assert "No die is due" in text_of(table.get("player", "board"))
    send(table, "player", "unrest-dice", {})
    table.work()
    assert table.position.tribes["dog"].insurgency == 7


def test_a_rolled_mission_continues_into_its_dice_and_keeps_its_note(mission):
    first = send(mission, "gm", "enter-outcome", {}, verdict="roll", note="Over the wall")
    assert asked(first) == {"players/success": 5}
    second = send(mission, "gm", "enter-outcome", kept(first) | {"players/success": "12346"})
    assert asked(second) == {"players/success": 5, "players/capacity": 2, "players/insurgency": 1}
    assert not mission.happenings(MissionDecided)
    send(mission, "gm", "enter-outcome", kept(second) | {"players/capacity": "66", "players/insurgency": "1"})
    (decided,) = mission.happenings(MissionDecided)
    assert (decided.note, decided.typed, sorted(e.change for e in decided.outcome.effects)) == (
        "Over the wall",
        True,
        [-12, 1],
    )


def test_a_played_success_asks_only_for_effects_and_a_failure_for_nothing(mission):
    response = send(mission, "gm", "enter-outcome", {}, verdict="success")
    assert asked(response) == {"players/capacity": 2, "players/insurgency": 1}
    send(mission, "gm", "enter-outcome", {}, verdict="failure")
    assert not mission.happenings(MissionDecided)[0].typed


def test_the_app_rolls_no_mission_dice_where_they_are_rolled_by_hand(mission):
    with pytest.raises(Refused, match="by hand"):
        mission.mission("success")


def test_typed_mission_dice_are_not_silently_swapped_for_the_apps(mission):
    form = kept(send(mission, "gm", "enter-outcome", {}, verdict="success", note="Over the wall"))
    choose_real_dice(mission.gm, RealDice.NONE)
    response = send(
        mission, "gm", "enter-outcome", form | {"players/capacity": "66", "players/insurgency": "1"}
    )
    assert response.status_code == 422
    assert "do not count" in text_of(response) and "Over the wall" in text_of(response)


@pytest.mark.parametrize("choice", [RealDice.NONE, RealDice.UNREST])
def test_giving_up_real_dice_rolls_a_waiting_execution(sealed, choice):
    choose_real_dice(sealed.gm, choice)
    sealed.work()
    assert sealed.round.phase == Phase.MISSION


def test_taking_up_real_dice_leaves_a_roll_that_was_asked_for(table):
    table.post("player", "run-phase", "insurgency", table.campaign.step)
    choose_real_dice(table.gm, RealDice.ALL)
    table.work()
    assert table.round.phase == Phase.PLANNING


def test_an_undone_execution_asks_for_its_dice_again(mission):
    undo(mission.gm, "phase", mission.campaign.step)
    assert next_action(mission, "gm") == mission.url("execution-dice")
    assert asked(mission.get("gm", "board")).keys() == FIRST.keys()
