"""What each calculator asks and works out. The fields' names are part of shared addresses."""

from abc import ABC, abstractmethod
from functools import partial

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from insurgency.kits.armour import ARMOURS, MAX_LEVEL, MAX_SCORE, Blow, Boon, Wearer
from insurgency.kits.checks import TARGET, Check, goal_chance
from insurgency.kits.concealment import Sightline, Sky, Stance, Traits, reckon
from insurgency.kits.pools import MAX_DICE, pool_of
from operations.features.missions.actions import armour, checks, concealment, pools
from operations.features.missions.actions.fields import Number, edge, pick, terms, tick
from operations.features.missions.forms import Data, Fields, group, take
from operations.features.missions.words.terms import FIELDS, armour_name

_further = partial(group, _("Further rules"), folded=True)


class Calculator(ABC):
    title: StrOrPromise
    question: StrOrPromise
    lede: StrOrPromise

    @abstractmethod
    def ask(self) -> Fields: ...

    @abstractmethod
    def work_out(self, asked: Data) -> Data: ...


class Pools(Calculator):
    title = _("Pools")
    question = _("The chance of success")
    lede = _("The exact odds of a Year Zero pool, with and without a push.")

    def ask(self) -> Fields:
        against = Number(_("The other side's sixes"), highest=MAX_DICE)
        return pools.dice_fields() | {"push": tick(_("Push if it fails"))} | _further({"against": against})

    def work_out(self, asked: Data) -> Data:
        push, against = asked.pop("push"), asked.pop("against")
        odds = pools.odds_of(pool_of(**asked), against)
        return odds | {"result": odds["pushed" if push else "plain"]}


class Checks(Calculator):
    title = _("Checks")
    question = _("The chance of reaching the goal")
    lede = _("The exact odds of a d20 check with accuracy and difficulty.")

    def ask(self) -> Fields:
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

    def work_out(self, asked: Data) -> Data:
        check = take(Check, asked)
        return checks.odds_of(check) | {"result": goal_chance(check, asked["push"])}


class Concealment(Calculator):
    title = _("Concealment")
    question = _("The concealment")
    lede = _("How well light, terrain and weather hide a target.")

    def ask(self) -> Fields:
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

    def work_out(self, asked: Data) -> Data:
        # `Sightline` and `Traits` both have a `smoke`. The form asks for the former, so that is taken first.
        sky, line, traits = take(Sky, asked), take(Sightline, asked), take(Traits, asked)
        found = reckon(sky, line, traits, take(Stance, asked, token=asked["hidden"]))
        return concealment.working_of(found, traits.designator) | {"result": found.total}


class Armours(Calculator):
    title = _("Armour")
    question = _("Hit Points marked")
    lede = _("What a hit costs, by thresholds and slots.")

    def ask(self) -> Fields:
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

    def work_out(self, asked: Data) -> Data:
        slots = 1 + asked["extra_slots"]
        # Temporary slots are marked first.
        on_boon = min(asked["marked"], asked["temporary"])
        asked |= {"marked": asked["marked"] - on_boon, "armour": ARMOURS.get(asked["armour"])}
        boons = (Boon("temporary", asked["temporary"], on_boon),) if asked["temporary"] else ()
        wearer = take(Wearer, asked, base_evasion=asked["evasion"], slots_a_hit=slots, boons=boons)
        working = armour.working_of(wearer, take(Blow, asked, slots=slots * asked["slot"]))
        return working | {"result": working["wound"].hit_points}


KINDS = {"pool": Pools(), "check": Checks(), "concealment": Concealment(), "armour": Armours()}
