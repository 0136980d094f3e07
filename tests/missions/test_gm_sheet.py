"""The GM's sheet for the next evening, and complications that do not return too soon."""

import json
import re
from itertools import product
from random import Random

import pytest
from django.utils import translation

from insurgency.rules import DEFAULT_RULESET
from operations.events.phases import PlansSealed
from operations.features.missions.complications import REST, Helper, Setup, complication
from operations.features.secrets.keyevents.services import write_key_event
from operations.features.secrets.keyevents.starters import starters
from operations.features.story.tale.lore import lore_of
from operations.features.story.tale.phrasebook import phrasebook
from operations.features.story.tale.voice import Cast, Voice
from operations.models import WatcherForce
from operations.play.corrections import correct_capacity
from tests.corrections.support import correct
from tests.support.pages import soup_of, text_of
from tests.tale.test_lines import AT_WORK

RULES, WATCHERS = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers


def sheet(table):
    return soup_of(table.get("gm", "gm-sheet")).select_one("#gm-sheet")


def twists(table):
    return [each.text for each in sheet(table).select("#the-mission .sides > :last-child > p")[-4:]]


def to_the_mission(table):
    table.order("spreading-the-word", "reptile", "players", note="By the back door")
    table.watch("informers", "reptile")
    table.call_time()


@pytest.mark.parametrize("variety", [1, 2, 9])
def test_no_line_of_a_complication_returns_within_ten_rounds(variety):
    pick, setups, last_seen = Random(variety).choice, [], {}
    crews = [[], [Helper("Moss", "Ape", True, False)], [Helper("Flint", "Rat", False, False)]]
    for number in range(1, 80):
        causes = (RULES.operations, RULES.bands, crews, (None, *WATCHERS.operations))
        setup = Setup(number, *(pick(each[:variety]) for each in causes), True)
        for twist in complication(setup, setups[-REST:]):
            line = re.sub("Moss|Flint", "", twist.words)
            assert number - last_seen.get(line, -99) > 10, line
            last_seen[line] = number
        setups.append(setup)


def test_the_loss_of_a_helper_is_told_every_time():
    setup = Setup(2, RULES.operations[0], RULES.bands[0], [Helper("Moss", "Ape", True, True)], None, True)
    assert "Moss will not come back" in complication(setup, [setup._replace(number=1)])[2].words


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_line_of_the_sheet_can_be_filled_in(language):
    with translation.override(language):
        voice = Voice(phrasebook(), "seed")
    hidden = [f"rumour.{each.key}" for each in WATCHERS.operations if not each.seen]
    for pool in ("arrival", "afterwards.arrival", "rumour.other", *hidden):
        draw = voice.draw(pool, Cast({"at": "at the ford", "local": "Wick", "other": "Quill"}))
        lines = {voice.read(draw, take) for take in range(len(voice.book.pools[pool]))}
        assert len(lines) >= 6 and all("Wick" in line and line[0].isupper() for line in lines)


def test_the_sheet_shows_the_resistances_plan_only_after_the_seal(planning):
    planning.watch("patrol", "dog")
    planning.watch("handouts", "cat")
    before = sheet(planning)
    assert "Paint on the fence" in before.text and len(before.select("#rumours li")) == 1
    planning.order("sabotage", "reptile", "players", note="By the back door")
    assert sheet(planning) == before
    planning.call_time()
    after, lore = sheet(planning), lore_of(RULES.valley["reptile"])
    assert after.select("#rumours li") == before.select("#rumours li")
    assert after.select_one("#aloud") == before.select_one("#aloud")
    mission = after.select_one("#the-mission")
    for words in ("Sabotage", "By the back door", "The snag", "At stake", "Triumph"):
        assert words in mission.text
    assert any(place.name.lower() in mission.dl.text.lower() for place in lore.places)
    assert len({each.text for each in mission.select(".local b")} & {each.name for each in lore.locals}) == 2
    for role, linked in (("gm", True), ("player", False)):
        assert ("The GM's sheet" in text_of(planning.get(role, "board"))) == linked
    assert planning.get("player", "gm-sheet").status_code == 403


def test_the_next_evening_has_the_last_tale_and_another_complication_unless_it_was_sealed_before(planning):
    to_the_mission(planning)
    first = twists(planning)
    planning.mission()
    coming = sheet(planning).select_one("#aloud")
    planning.keep_records()
    planning.roll_unrest()
    to_the_mission(planning)
    assert sheet(planning).select_one("#aloud") == coming and "Paint on the fence" not in coming.text
    assert len(first) == 4 and not set(first) & set(twists(planning))
    seal = planning.campaign.events.filter(kind=PlansSealed.kind).last()
    as_released = json.loads(seal.data)
    del as_released["rests_complications"]
    planning.campaign.events.filter(pk=seal.pk).update(data=json.dumps(as_released))
    assert twists(planning)[2:] == first[2:]


def test_an_omen_is_offered_when_it_is_due_and_only_once(planning):
    def omens_at(capacity):
        WatcherForce.objects.update(capacity=capacity)
        return [each.text for each in sheet(planning).select("#omens b")]

    assert omens_at(76) == []
    assert omens_at(75) == ["First omen: the late patrol."]
    assert omens_at(50) == ["Second omen: the dark fence."] and sheet(planning).select("#omens a")
    write_key_event(planning.gm, starters()["second-omen"])
    assert omens_at(50) == ["Second omen: the dark fence."] and not sheet(planning).select("#omens a")


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_complication_after_the_watchers_broke_has_a_machine_at_work(language):
    crews = [[], [Helper("Moss", "Ape", False, False)]]
    with translation.override(language):
        lines = {
            twist.words
            for number, operation, crew in product(range(11), RULES.operations, crews)
            for twist in complication(Setup(number, operation, RULES.bands[0], crew, None, True, True))
        }
    (relic,) = [line for line in lines if re.search(f"{AT_WORK}|checkpoint|kontrollposten", line, re.I)]
    assert len(lines) == 66 and re.search("for luck|Glück", relic)


def test_the_sheet_knows_that_the_watchers_are_broken(planning):
    correct(planning, correct_capacity, 0)
    planning.play_round()
    planning.roll_unrest()
    planning.order("sabotage", "reptile", "players")
    planning.call_time()
    shown = sheet(planning)
    openings = tuple(line.partition(".")[0] for line in phrasebook().pools["afterwards.arrival"])
    assert shown.select_one("#the-mission .aloud").text.startswith(openings)
    assert twists(planning)[-1].startswith("The wrecks.") and not shown.select("#omens")
