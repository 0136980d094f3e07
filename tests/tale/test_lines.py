"""The files of lines, and how varied the tales are that come of them."""

import re

import pytest
from django.utils import translation
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from insurgency.strategy.simulation import Styles
from operations.events.phases import WatchersReported
from operations.features.story.tale.facts import RoundFacts
from operations.features.story.tale.lore import lore_of
from operations.features.story.tale.phrasebook import phrasebook
from operations.features.story.tale.teller import Teller
from operations.features.story.tale.voice import Cast, Voice

from .telling import LANGUAGES, campaign, recurring, told, with_own_names

DOG = DEFAULT_RULESET.rules.valley["dog"]


def pools(language):
    with translation.override(language):
        return phrasebook().pools


def test_both_languages_have_the_same_pools_and_the_same_number_of_places_and_locals():
    english, german = map(pools, LANGUAGES)
    assert english.keys() == german.keys()
    for name in english:
        if name.endswith(("places", "locals", "targets")):
            assert len(english[name]) == len(german[name]), name


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_is_well_formed_and_keeps_clear_of_the_games_terms(language):
    for name, lines in pools(language).items():
        assert lines and len(set(lines)) == len(lines), name
        for line in lines:
            bare = re.sub(r"\[[^\[\]]*\|[^\[\]]*\]", "", re.sub(r"<[^<>]*/[^<>]*>|\{[\w.-]+\}", "", line))
            assert not re.search(r"[\[\]{}<>]", bare), line
            assert not re.search(r"\b(dice|Insurgency|Capacity|Population|Würfel|Kapazität)\b|\d", line), line


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_lines_for_a_loss_or_a_new_cell_can_name_one(language):
    """The truth of a tale rests on this, since the facts choose a pool and chance picks its line."""
    for name, lines in pools(language).items():
        if name in ("won.recruitment", "lost.won", "lost.failed", "lost.home", "lost.some", "lost.elsewhere"):
            wanted = "{new}" if name == "won.recruitment" else "{cells}|{them}"
            assert all(re.search(wanted, line) for line in lines), name
        if name.startswith("deed."):
            assert all(
                re.search("{tribe", line) and re.search("{cells}|{them}", line, re.I) for line in lines
            )
        if not name.endswith("recruitment"):
            assert not any("{new}" in line for line in lines), name


@pytest.mark.parametrize(
    ("seed", "styles", "own_names"),
    [
        (1, Styles(), False),
        (4, Styles(appetite="bold"), False),
        (3, Styles(resistance="random", watchers="random"), False),
        (2, Styles(), True),
    ],
)
def test_under_one_sentence_in_ten_recurs_in_sixteen_rounds(seed, styles, own_names):
    rounds = campaign(seed, styles, with_own_names(DEFAULT_RULESET) if own_names else DEFAULT_RULESET)
    for language in LANGUAGES:
        with translation.override(language):
            for keys in (None, lambda tale: [passage.key for passage in tale.in_the_tale]):
                share, again, count = recurring(rounds, keys)
                print(f"{seed} {language} {'tales' if keys else 'all lines'}: {share:.1%} of {count}")
                assert count > 100 and share < 0.1, again


def test_the_measure_notices_a_teller_who_repeats_themselves(monkeypatch):
    monkeypatch.setattr(Voice, "_card", lambda *arguments: 0)
    assert recurring(campaign(1, rounds=6))[0] > 0.5


def test_a_pool_is_dealt_whole_before_any_line_returns():
    voice = Voice(phrasebook(), "seed")
    size = len(phrasebook().pools["when"])
    assert len({voice.pick("when", size) for _ in range(size)}) == size


def test_asking_for_another_line_reaches_every_line_of_its_pool():
    voice = Voice(phrasebook(), "seed")
    draw, lines = voice.draw("when", Cast()), phrasebook().pools["when"]
    assert {voice.read(draw, take).lower() for take in range(len(lines))} == set(lines)


def test_marks_in_a_name_stay_as_they_were_typed():
    voice, name = Voice(phrasebook(), "seed"), "X [a|b] {when} <c/d> \\1"
    assert name in voice.read(voice.draw("lost.some", Cast({"cells": name, "them": name})))


AT_WORK = (
    r"machine|drone|walker|loudspeaker|camera|patrol|wagon|searchlight|the count|next count|feed bell|"
    r"maschine|drohne|läufer|lautsprecher|kamera|streife|wagen|scheinwerfer|appell|fütterung"
)


def reachable(pool, pools):
    for line in pools[pool]:
        yield line
        for inner in re.findall(r"\{([^}]*)\}", line.lower()):
            assert not inner.startswith("own."), line
            yield from reachable(inner, pools) if inner in pools else ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_after_the_watchers_broke_has_a_machine_at_work(language):
    with translation.override(language):
        book = phrasebook().afterwards()
        voice, drawn = Voice(book, ""), set()
        for facts in campaign(3, Styles(resistance="random")) + campaign(
            4, Styles(appetite="bold"), rounds=8
        ):
            own = [each for each in facts.happenings if not isinstance(each, WatchersReported)]
            quiet = RoundFacts(facts.number, facts.names, own, afterwards=True)
            for topic in Teller(voice, quiet, None).outline().topics.values():
                drawn |= {draw.pool for draw in topic.draws}
                assert not re.search(r"[\[\]{}<>|]", " ".join(map(voice.read, topic.draws)))
    assert len(drawn) > 25
    replaced = {name.partition(".")[2] for name in book.pools if name.startswith("afterwards.")}
    assert replaced <= pools(language).keys()
    lines = {line for pool in drawn | replaced for line in reachable(pool, book.pools)}
    assert [line for line in lines if re.search(AT_WORK, line, re.I)] == []


def test_a_tribe_keeps_its_places_and_locals_and_a_renamed_one_gets_general_ones():
    assert lore_of(DOG).places[0] == ("the old kennels", "behind the old kennels")
    otters = lore_of(replace(DOG, name="Otter"))
    assert otters.cases[0] == "the Otter folk" and len(otters.locals) == 4
    assert not set(otters.places) & set(lore_of(DOG).places)
    with translation.override("de"):
        assert lore_of(DOG).cases == ("die Hunde", "den Hunden", "der Hunde")


def test_the_biggest_thing_comes_first_and_like_operations_are_told_as_one():
    rounds = campaign(4, Styles(appetite="bold"))
    bloody = [(facts, tale) for facts, tale in zip(rounds, told(rounds), strict=True) if facts.kept.lost[3:]]
    assert bloody
    for facts, tale in bloody:
        kind, _, type_ = tale.layout[0][0].partition(":")
        assert kind == "many" and any(r.lost for r in facts.operations if r.order.type == type_)


def test_a_tale_tells_no_gain_twice_and_does_not_end_in_cheer_after_the_wagons():
    rounds, voice, abductions = campaign(1) + campaign(2), Voice(phrasebook(), ""), 0
    for facts in rounds:
        topics = Teller(voice, facts, None).outline().topics
        sums = [topic.draws[0] for key, topic in topics.items() if key.startswith("sum:")]
        assert len({(draw.pool, draw.cast.words["tribe"]) for draw in sums}) == len(sums)
        if topics["title"].draws[0].pool == "title.taken":
            abductions += 1
            assert topics["closing"].draws[0].pool != "closing.hope"
    assert abductions
