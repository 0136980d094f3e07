"""What each calculator asks and works out. The fields' names are part of shared addresses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from insurgency.kits import armour as armour_kit
from insurgency.kits import concealment as concealment_kit
from insurgency.kits.armour import ARMOURS, MAX_LEVEL, MAX_SCORE
from insurgency.kits.checks import TARGET, Check, check_odds
from insurgency.kits.pools import MAX_DICE, pool_of
from operations.features.missions.actions import armour, checks, concealment, pools
from operations.features.missions.actions.fields import Number, edge, pick, terms, tick
from operations.features.missions.forms import Data, Fields, group
from operations.features.missions.words.terms import FIELDS, armour_name


class Kind(NamedTuple):
    title: StrOrPromise
    question: StrOrPromise
    fields: Callable[[], Fields]
    work: Callable[[Data], Data]
    lede: StrOrPromise


KINDS: dict[str, Kind] = {}
_further = partial(group, _("Further rules"), folded=True)


def _pool_fields() -> Fields:
    against = Number(_("The other side's sixes"), highest=MAX_DICE)
    return pools.dice_fields() | {"push": tick(_("Push if it fails"))} | _further({"against": against})


def _pool(asked: Data) -> Data:
    push, against = asked.pop("push"), asked.pop("against")
    odds = pools.odds_of(pool_of(**asked), against)
    return odds | {"result": odds["pushed" if push else "plain"]}


KINDS["pool"] = Kind(
    _("Pools"),
    _("The chance of success"),
    _pool_fields,
    _pool,
    _("The exact odds of a Year Zero pool, with and without a push."),
)


def _check_fields() -> Fields:
    main: Fields = {
        "kind": pick(_("Kind of check"), terms("plain", "risky", "heroic")),
        "bonus": Number(_("Trigger bonus"), -99),
        **edge(),
    }
    further: Fields = {
        "target": Number(_("Target number"), 1, 99, TARGET),
        "push": tick(_("Push if it fails")),
    }
    return main | _further(further)


def _check(asked: Data) -> Data:
    push = asked.pop("push")
    asked_for = Check(**asked)
    return checks.odds_of(asked_for) | {"result": check_odds(asked_for, push).goal}


KINDS["check"] = Kind(
    _("Checks"),
    _("The chance of reaching the goal"),
    _check_fields,
    _check,
    _("The exact odds of a d20 check with accuracy and difficulty."),
)


def _concealment_fields() -> Fields:
    line = concealment.sightline_fields()
    main: Fields = {
        "light": pick(FIELDS["light"], terms("day", "dawn", "dusk", "night")),
        "terrain": line["terrain"],
        "stealth": Number(FIELDS["stealth"]),
        "distance": line["distance"],
        "fog": tick(FIELDS["fog"]),
    }
    further: Fields = {
        "smoke": line["smoke"],
        "designator": Number(FIELDS["designator"], initial=None),
        "storm": tick(FIELDS["storm"]),
        "active_lock": line["active_lock"],
    }
    target: Fields = {
        "speed": pick(FIELDS["speed"], terms("stationary", "combat", "top")),
        "sensor_profile": Number(FIELDS["sensor_profile"]),
        "hidden": tick(FIELDS["token"]),
        **{name: tick(FIELDS[name]) for name in ("low_profile", "hull_down", "lit", "fired_mb")},
    }
    return main | _further(further) | group(_("Target"), target, folded=True)


def _concealment(asked: Data) -> Data:
    kit = concealment_kit
    found = kit.concealment(
        kit.Sky(asked["light"], asked["fog"], asked["storm"]),
        kit.Sightline(asked["terrain"], asked["distance"], asked["smoke"], asked["active_lock"]),
        kit.Traits(asked["stealth"], asked["sensor_profile"], asked["low_profile"]),
        kit.Stance(
            asked["speed"], asked["hidden"], asked["hull_down"], lit=asked["lit"], fired_mb=asked["fired_mb"]
        ),
    )
    return concealment.working_of(found, asked["designator"]) | {"result": found.total}


KINDS["concealment"] = Kind(
    _("Concealment"),
    _("The concealment"),
    _concealment_fields,
    _concealment,
    _("How well light, terrain and weather hide a target."),
)


def _armour_fields() -> Fields:
    blow = armour.blow_fields()
    main: Fields = {
        "armour": pick(_("Armour"), [("none", armour_name(None)), *terms(*ARMOURS)]),
        "level": Number(FIELDS["level"], 1, MAX_LEVEL, 1),
        **{name: blow[name] for name in ("damage", "resistant", "direct")},
        "slot": tick(_("Mark a slot")),
    }
    further: Fields = {
        "spellcast": Number(FIELDS["spellcast"], -99),
        "permanent": Number(FIELDS["permanent"]),
        "temporary": Number(_("Temporary bonus to the score"), highest=MAX_SCORE),
        "marked": Number(FIELDS["marked"], highest=MAX_SCORE),
        "extra_slots": Number(_("Further slots that an ability allows"), highest=2),
        "evasion": Number(FIELDS["base_evasion"], initial=10),
        "attack": blow["attack"],
    }
    return main | _further(further)


def _armour(asked: Data) -> Data:
    kit, slots = armour_kit, 1 + asked["extra_slots"]
    # Temporary slots are marked first.
    on_boon = min(asked["marked"], asked["temporary"])
    wearer = kit.Wearer(
        asked["level"],
        asked["evasion"],
        asked["spellcast"],
        asked["permanent"],
        slots,
        asked["marked"] - on_boon,
        armour=kit.ARMOURS.get(asked["armour"]),
        boons=(kit.Boon("temporary", asked["temporary"], on_boon),) if asked["temporary"] else (),
    )
    blow = kit.Blow(
        asked["damage"], asked["resistant"], asked["direct"], slots * asked["slot"], asked["attack"]
    )
    working = armour.working_of(wearer, blow)
    return working | {"result": working["wound"].hit_points}


KINDS["armour"] = Kind(
    _("Armour"),
    _("Hit Points marked"),
    _armour_fields,
    _armour,
    _("What a hit costs, by thresholds and slots."),
)
