"""Rolling and pushing pools, and opposed rolls."""

from functools import partial

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from insurgency.kits import pools as kit
from insurgency.kits.pools import ATTRIBUTES
from insurgency.kits.steps import Note
from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields, seldom
from operations.features.missions.step import Step
from operations.features.missions.words.terms import DICE, FIELDS

from .base import Actions, Actor
from .characters import book
from .fields import Number, pick, stepped
from .secrecy import purpose_of, secrecy

actions = Actions("pool")

ROLL = _("Roll")


def quick_roller(actor: Actor) -> str:
    return f"seat-{actor.seat.number}"


def pushable(actor: Actor, roller: str) -> Note | None:
    last = actor.table.last_word(roller)
    broken = roller == actor.key and actor.sheet.character.broken
    return last if last.handfuls and not (broken or last.about.get("final")) else None


def call_for(actor: Actor) -> Note | None:
    """Find the other side's half of an opposed roll, which this unit's next roll answers."""
    last = actor.table.last_word(actor.key)
    return last if last.code == "opposes" else None


def dice_fields() -> Fields:
    counts: Fields = {colour: Number(DICE[colour], 0, kit.MAX_DICE) for colour in ("base", "skill", "gear")}
    return stepped(counts | {"modifier": Number(_("Modifier"), -kit.MAX_DICE, kit.MAX_DICE)})


def odds_of(pool: kit.Pool, against: int = 0) -> Data:
    odds = {"plain": kit.chance(pool, against + 1), "pushed": kit.chance(pool, against + 1, pushing=True)}
    return odds | {"pool": [(colour, DICE[colour], range(count)) for colour, count in pool.items()]}


def _purpose() -> Fields:
    return seldom(text=forms.CharField(label=_("What for"), max_length=100, required=False))


def _call_fields(actor: Actor, but: str = "") -> Fields:
    rivals = [
        (k, unit.name) for k, unit in actor.table.units.items() if k != but and not actor.table.is_wreck(k)
    ]
    field = pick(_("Call an opposed roll from"), [("", _("Nobody")), *rivals], required=False)
    return {"opposes": field} if actor.referees and rivals else {}


def _tell(step: Step, code: str, throw: kit.Throw, private: str, about: Data) -> None:
    about = about | {"successes": kit.successes(throw, about.get("against", 0))}
    step.recorder.notes.append(Note(code, about, (), private, throw))
    if private in step.unseen:
        shown = code if code == "pool-pushed" else "pool-quick"
        step.say(shown, name=about["name"], successes=about["successes"])


def _roll(step: Step, code: str, pool: kit.Pool, private: str, asked: Data, about: Data) -> None:
    if not pool:
        raise Refusal("empty-pool", field="base")
    rival, throw = asked.get("opposes", ""), kit.roll(step.recorder, pool, private)
    if asked["text"]:
        step.say("note", (), private, text=asked["text"])
    # In an opposed roll the other side does not push.
    _tell(step, code, throw, private, about | {"final": int(bool(rival))})
    if rival:
        step.say("opposes", name=about["name"], unit=rival, roller=rival, sixes=kit.successes(throw))


def _skill_fields(actor: Actor) -> Fields:
    own, chip = actor.sheet.character, partial(format_html, "{} <b>{}</b>")
    rows = {each: [(str(each), chip(FIELDS[each], own.now(each)))] for each in ATTRIBUTES}
    for name, attribute in actor.table.stage.skills.items():
        rows[attribute].append((name, chip(name, own.level(name))))
    skill = forms.ChoiceField(
        label=_("Skill"),
        choices=[(FIELDS[each], rows[each]) for each in rows],
        widget=forms.RadioSelect({"class": "chips skills"}),
    )
    items = [("", _("No gear")), *((g.name, chip(g.name, g.now)) for g in own.gear if g.now)]
    # With no gear to choose, the field stays hidden in the form, to refuse an item that was just ruined.
    widget = forms.RadioSelect({"class": "chips gear"}) if items[1:] else forms.HiddenInput()
    gear = forms.ChoiceField(label=_("Gear"), choices=items, widget=widget, required=False, initial="")
    gear.error_messages["invalid_choice"] = _("%(value)s is useless, or no longer on the sheet.")
    rare = _purpose() | seldom(**_call_fields(actor, but=actor.key))
    return {"skill": skill, "gear": gear, "modifier": dice_fields()["modifier"]} | rare


def _skill_pool(actor: Actor, asked: Data) -> tuple[kit.Pool, Data]:
    character, skill, call = actor.sheet.character, asked["skill"], call_for(actor)
    attribute = actor.table.stage.skills.get(skill) or skill
    dice = character.now(attribute), character.level(skill), character.bonus(asked["gear"]), asked["modifier"]
    about = {"skill": skill, "attribute": attribute, "gear": asked["gear"]}
    return kit.pool_of(*dice), about | {"against": call.about["sixes"] if call else 0}


def _skill_preview(actor: Actor, asked: Data) -> tuple[str, Data]:
    pool, about = _skill_pool(actor, asked) if asked["skill"] else ({}, {"against": 0})
    return "kits/pool_odds.html", odds_of(pool, about["against"])


@actions(
    "pool",
    _("Roll a skill"),
    fields=_skill_fields,
    preview=_skill_preview,
    when=lambda actor: not actor.sheet.character.broken,
    verb=ROLL,
)
def roll_skill(step: Step, actor: Actor, form: ActionForm) -> None:
    actor.sheet.character.require_unbroken()
    # A skill roll is always open, so this call only refuses a label that asks for secrecy.
    purpose_of(step, actor, form)
    pool, about = _skill_pool(actor, form.cleaned_data)
    if call := call_for(actor):
        step.say("opposed", name=call.about["name"], sixes=about["against"])
    about |= {"name": actor.unit.name, "roller": actor.key}
    _roll(step, "pool-with-gear" if about["gear"] else "pool", pool, actor.key, form.cleaned_data, about)


def _quick_fields(actor: Actor) -> Fields:
    fields = dice_fields() | seldom(name=forms.CharField(label=_("Who rolls"), max_length=60, required=False))
    fields["base"].initial = 3
    return fields | secrecy(actor) | _call_fields(actor) | _purpose()


def _quick_pool(asked: Data) -> kit.Pool:
    return kit.pool_of(asked["base"], asked["skill"], asked["gear"], asked["modifier"])


@actions(
    "quick-pool",
    _("Roll a quick pool"),
    place="log",
    fields=_quick_fields,
    when=lambda actor: actor.referees or not actor.key,
    preview=lambda actor, asked: ("kits/pool_odds.html", odds_of(_quick_pool(asked))),
    verb=ROLL,
)
def roll_quick(step: Step, actor: Actor, form: ActionForm) -> None:
    text, private = purpose_of(step, actor, form)
    asked = form.cleaned_data | {"text": text}
    if private and asked.get("opposes"):
        raise Refusal("opposed-in-secret", field="opposes")
    about = {
        "name": asked["name"] or actor.seat.name,
        "roller": quick_roller(actor),
        "secret": int(bool(private)),
    }
    _roll(step, "pool-quick", _quick_pool(asked), private, asked, about)


def _push(step: Step, actor: Actor, roller: str, private: str = "") -> tuple[kit.Throw, Data]:
    if not (last := pushable(actor, roller)):
        raise Refusal("no-roll-to-push")
    private = step.screen if last.about.get("secret") else private
    throw = kit.push(step.recorder, last.handfuls, private)
    _tell(step, "pool-pushed", throw, private, last.about | {"final": 1})
    return throw, last.about


@actions("push-pool", _("Push"), when=lambda actor: pushable(actor, actor.key), rank="push")
def push(step: Step, actor: Actor, form: ActionForm) -> None:
    key, before = actor.key, actor.sheet.character
    before.require_unbroken()
    throw, about = _push(step, actor, key, key)
    gear = actor.table.gear_of(actor.table.last_word(key))
    book(step, key, after := kit.pay(before, about["attribute"], gear, throw))
    if before.bonus(gear) and not after.bonus(gear):
        step.confide(key, "useless", name=gear)


@actions(
    "push-quick-pool",
    _("Push"),
    place="log",
    when=lambda actor: pushable(actor, quick_roller(actor)),
    rank="push",
)
def push_quick(step: Step, actor: Actor, form: ActionForm) -> None:
    throw, about = _push(step, actor, quick_roller(actor))
    base, worn = kit.ones(throw, "base"), kit.ones(throw, "gear")
    step.say("push-cost", (), step.screen * about["secret"], base=base, worn=worn)


@actions("call-off", _("Call off the opposed roll"), referee=True, when=call_for)
def call_off(step: Step, actor: Actor, form: ActionForm) -> None:
    step.say("called-off", unit=actor.key, roller=actor.key)
