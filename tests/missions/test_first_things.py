"""The mission page leads with the briefing and the outcome, and shows sheets once the group asks for them."""

import pytest

from tests.support.pages import soup_of, text_of
from tribes.models import Account, Campaign, RealDice

from .playing import act, opened, send, state, values_of


def page(table, role):
    return soup_of(table.get(role, "mission"))


def buttons(table, role):
    return [each.text.strip() for each in page(table, role).select("#scene .button, #scene-tools .button")]


def test_a_first_mission_has_its_briefing_and_outcome_and_no_sheets(mission):
    gm = page(mission, "gm")
    assert [each["id"] for each in gm.select("#table, #outcome, #briefing")] == [
        "briefing",
        "outcome",
        "table",
    ]
    assert gm.select("#briefing > details[open]") and gm.select("#outcome > details[open]")
    assert not gm.select("#action") and not page(mission, "player").select("#outcome form")
    assert buttons(mission, "gm") == ["Use character sheets", "Tell of the Watchers", "Kits"]
    assert buttons(mission, "player") == ["Use character sheets"]


def test_the_gm_enters_the_outcome_on_the_mission_page(mission):
    form = page(mission, "gm").select_one("#outcome form")
    mission.clients["gm"].post(form["action"], values_of(form) | {"verdict": "costly"})
    assert mission.round.phase == "records"
    assert "The mission is over" in page(mission, "player").select_one("#outcome").text


def test_with_real_dice_the_outcome_is_entered_where_the_dice_are(mission):
    Campaign.objects.update(real_dice=RealDice.ALL)
    assert page(mission, "gm").select_one("#outcome a")["href"] == mission.url("board")


def test_a_quick_pool_needs_no_sheets_and_then_stays_at_hand(mission):
    act(mission, "player", "quick-pool")
    shown = page(mission, "player")
    assert shown.select("#pushes .push") and shown.select_one("#at-hand [name=do]")["value"] == "quick-pool"
    assert buttons(mission, "player") == ["Use character sheets"]


@pytest.mark.parametrize(("language", "skill"), [("en", "Climb"), ("de", "Klettern")])
def test_a_first_character_has_skills_to_rate_however_many_ask_for_sheets(mission, language, skill):
    Account.objects.filter(username="pia").update(language=language)
    second = opened(mission, "gm", "sheets")
    act(mission, "player", "sheets")
    assert send(mission, "gm", second).url.endswith("?do=add-character")
    assert (len(state(mission).log), len(state(mission).stage.skills)) == (1, 12)
    assert "Add a character" in buttons(mission, "gm")
    act(mission, "player", "add-character", name="Vixen", **{f"skill-{skill}": 2})
    act(mission, "player", "pool", "u1", skill=skill)
    assert len(page(mission, "gm").select("#just-now .skill i")) == 2


def test_another_kit_brings_the_sheets_and_the_skills_too(mission):
    act(mission, "gm", "kits", kits=["pool", "armour"])
    assert "skill-Climb" in opened(mission, "player", "add-character")


def test_a_group_that_has_a_character_keeps_its_sheets_and_gets_no_skills(mission):
    act(mission, "player", "add-character", name="Vixen")
    act(mission, "gm", "kits", kits=["pool", "armour"])
    act(mission, "gm", "kits", kits=["pool"])
    mission.play_round()
    shown = text_of(mission.get("player", "mission"))
    assert "Vixen: Roll a skill" in shown and "Use character sheets" not in shown
    assert state(mission).stage.skills == {}
