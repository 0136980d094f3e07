"""Rounds played by the rules alone and then told, with no database."""

import re
from random import Random

from msgspec.structs import replace

from insurgency.rules import (
    DEFAULT_RULESET,
    RandomDice,
    Ruleset,
    apply_unrest,
    opening_position,
    report_operation,
    report_watchers,
    resolve_round,
    roll_unrest,
)
from insurgency.rules.editions import with_full_capacity
from insurgency.strategy.past import Past
from insurgency.strategy.simulation import Sides, Styles
from operations.events import phases as h
from operations.features.story.tale.facts import RoundFacts
from operations.features.story.tale.lore import lore_of
from operations.features.story.tale.phrasebook import phrasebook
from operations.features.story.tale.teller import Teller
from operations.features.story.tale.voice import Voice
from operations.features.story.tale.wording import worded
from tribes.models import Cell
from tribes.names import Names

LANGUAGES = ("en", "de")


def name_of(cell):
    return f"‹{cell}›"


def facts_of(ruleset, position, capacity, execution, records, number=1, unrest=()):
    """The round as record-keeping would report it. Each cell is named after its key."""
    tribes = records.position.tribes.items()
    keys = ["players", *(f"{key}-{count + 1}" for key, tribe in tribes for count in range(tribe.founded))]
    names = Names(ruleset.rules, [Cell(key=key, number=1, name=name_of(key)) for key in keys])
    seen = (report_watchers(ruleset.watchers, each) for each in execution.watchers)
    happenings = [
        h.UnrestRolled(unrest),
        *(h.OperationReported(report_operation(ruleset.rules, each)) for each in execution.outcomes),
        *(h.WatchersReported(report) for report in seen if report),
        h.RecordsKept(position, records.position, records.lost, records.recruits),
    ]
    if bool(capacity) != bool(records.capacity):
        happenings.append(h.WatchersMended() if records.capacity else h.WatchersBroken())
    return RoundFacts(number, names, happenings)


def campaign(seed, styles=Styles(), ruleset=DEFAULT_RULESET, rounds=16):  # noqa: B008
    """The Watchers are strong enough to last through every round."""
    ruleset, random = with_full_capacity(ruleset, 600), Random(seed)
    sides, dice, past = Sides(ruleset, styles), RandomDice(random), Past()
    position, capacity, played = opening_position(ruleset.rules), 600, []
    for number in range(1, rounds + 1):
        unrest = roll_unrest(ruleset.rules, position, dice)
        position = apply_unrest(position, unrest)
        plans = sides.resistance(position, past, random), sides.watchers(position, capacity, past, random)
        execution, records = resolve_round(ruleset, position, capacity, *plans, dice)
        played.append(facts_of(ruleset, position, capacity, execution, records, number, unrest))
        position, capacity, past = records.position, records.capacity, past.after(plans[0], records.position)
    return played


def told(rounds):
    voice = Voice(phrasebook(), rounds[0].seed)
    pairs = zip(rounds, [None, *rounds], strict=False)
    return [worded(voice, Teller(voice, facts, last).outline(), {}, {}) for facts, last in pairs]


def recurring(rounds, keys=None):
    """The share of sentences that were said before, and those sentences.

    Names of all kinds and numbers are taken out first, and a list of them counts as one.
    """
    book, names = phrasebook(), rounds[0].names
    words = [*book.word("numbers").split(), *map(names.operation, names.operations)]
    words += [seen.name for facts in rounds for seen in facts.watchers if seen.name]
    words += [form for line in book.pools["targets"] + book.pools["we"] for form in line.split(" | ")]
    words += [
        book.word(f"more.{case}").split(" ", 1)[1] for case in ("cells", "tribe", "tribe_dat", "tribe_gen")
    ]
    for lore in map(lore_of, names.habitats.values()):
        words += [
            *lore.cases,
            *(form for place in lore.places for form in place),
            *(each.name for each in lore.locals),
        ]
    name = rf"(?:‹[^›]*›|\b(?:\d+|{'|'.join(sorted(map(re.escape, words), key=len, reverse=True))})\b)"
    run = re.compile(rf"{name}(?:(?:,? | {book.word('and')} ){name})*", re.IGNORECASE)
    said, again, count = set(), [], 0
    for tale in told(rounds):
        for key in keys(tale) if keys else tale.passages:
            for sentence in re.split(r"(?<=[.!?]) ", run.sub("X", tale.passages[key].text)):
                count += 1
                if sentence in said:
                    again.append(sentence)
                said.add(sentence)
    return len(again) / count, again, count


def with_own_names(ruleset):
    """Every tribe and every operation of both sides has a name of the GM's own."""

    def renamed(things, word):
        return tuple(replace(thing, name=f"{word}{chr(97 + place)}x") for place, thing in enumerate(things))

    rules, watchers = ruleset.rules, ruleset.watchers
    return Ruleset(
        replace(rules, habitats=renamed(rules.habitats, "Ott"), operations=renamed(rules.operations, "Plot")),
        replace(watchers, operations=renamed(watchers.operations, "Sweep")),
    )
