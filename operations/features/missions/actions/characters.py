"""A character's attributes, skills, gear and Feral Points, and the group's list of skills."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from urllib.parse import quote

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from insurgency.kits import pools as kit
from insurgency.kits.pools import ATTRIBUTES, Attribute, Character
from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields, group
from operations.features.missions.step import Step
from operations.features.missions.table import Pieces
from operations.features.missions.words.terms import FIELDS

from .base import Actions, Actor
from .fields import Number, Prose, fields_of, remembered, stepped
from .item_lists import ItemList

actions = Actions("pool")

MAX_SKILLS = 40
LONGEST_SKILL = 30
# A new skill name this similar to a removed one counts as a correction of its spelling.
LEAST_LIKENESS = 0.6
# A group begins with these skills, in the language of whoever asks for sheets, and may name others.
FIRST_SKILLS: dict[Attribute, StrOrPromise] = {
    "strength": _("Brawl, Haul, Withstand"),
    "agility": _("Aim, Climb, Creep"),
    "wits": _("Forage, Notice, Tinker"),
    "instinct": _("Persuade, Tend, Track"),
}


def _key(kind: str, name: str) -> str:
    """Fields are named after their skill or gear, so that a form left open cannot change another."""
    return f"{kind}-{quote(name)}"


def book(step: Step, key: str, after: Character) -> None:
    """Save the character to its sheet, and log each number that has changed."""
    before = step.sheet(key).character
    moved = [(each, before.now(each), after.now(each)) for each in ATTRIBUTES]
    for field, was, now in (*moved, ("feral", before.feral, after.feral)):
        if was != now:
            step.confide(key, "set", field=field, was=was, now=now)
    for item in after.gear:
        if (was := before.bonus(item.name)) != item.now:
            step.confide(key, "set-item", name=item.name, field="bonus", was=was, now=item.now)
    _keep(step, key, after)


def _keep(step: Step, key: str, after: Character) -> None:
    if step.sheet(key).character.broken != after.broken:
        step.say("broken" if after.broken else "unbroken", unit=key)
    step.change_sheet(key, character=after)


@actions("spend-feral", _("Spend a Feral Point"), when=lambda actor: actor.sheet.character.feral)
def spend_feral(step: Step, actor: Actor, form: ActionForm) -> None:
    if not (character := actor.sheet.character).feral:
        raise Refusal("no-feral-points")
    book(step, actor.key, replace(character, feral=character.feral - 1))


def _standing_fields(actor: Actor) -> Fields:
    own = actor.sheet.character
    fields: Fields = {each: Number(FIELDS[each], 0, getattr(own, each), own.now(each)) for each in ATTRIBUTES}
    gear: Fields = {_key("gear", item.name): Number(item.name, 0, item.bonus, item.now) for item in own.gear}
    return stepped(
        remembered(group(_("As it stands"), fields | fields_of(own, "feral")) | group(_("Gear"), gear))
    )


@actions("recover", _("Damage, recovery and repair"), fields=_standing_fields, rank="rare", verb=_("Save"))
def recover(step: Step, actor: Actor, form: ActionForm) -> None:
    character, changes = actor.sheet.character, form.changes
    for each in ATTRIBUTES:
        character = character.with_now(each, changes[each]) if each in changes else character
    for item in character.gear:
        character = character.with_bonus(item.name, changes.get(_key("gear", item.name), item.now))
    book(step, actor.key, replace(character, feral=changes.get("feral", character.feral)))


def rating_fields(actor: Actor, character: Character) -> Fields:
    fields = group(_("Attributes"), fields_of(character, *ATTRIBUTES))
    for name, attribute in actor.table.stage.skills.items():
        level = Number(name, 0, kit.MAX_LEVEL, character.level(name))
        fields |= group(
            _("Skills of %(attribute)s") % {"attribute": FIELDS[attribute]}, {_key("skill", name): level}
        )
    return stepped(remembered(fields))


def rate(character: Character, skills: dict[str, Attribute], asked: Data) -> Character:
    levels = {name.casefold(): asked[_key("skill", name)] for name in skills if _key("skill", name) in asked}
    ratings = {each: asked[each] for each in ATTRIBUTES if each in asked}
    return replace(character, levels=character.levels | levels, **ratings)


@actions(
    "character",
    _("Attributes and skills"),
    place="sheet",
    fields=lambda actor: rating_fields(actor, actor.sheet.character),
)
def edit_character(step: Step, actor: Actor, form: ActionForm) -> None:
    key, before = actor.key, actor.sheet.character
    after = rate(before, step.stage.skills, form.changes)
    for each in ATTRIBUTES:
        if (was := getattr(before, each)) != getattr(after, each):
            step.confide(key, "rated", skill=each, was=was, now=getattr(after, each))
    for name in step.stage.skills:
        if (was := before.level(name)) != after.level(name):
            step.confide(key, "rated", skill=name, was=was, now=after.level(name))
    _keep(step, key, after)


_GEAR = ItemList(
    "character", "gear", kit.Gear(""), lambda g: fields_of(g, "name") | stepped(fields_of(g, "bonus"))
)
actions("gear", _("Add gear"), place="sheet", fields=_GEAR.fields)(_GEAR.edit)


def _lacks_first_skills(table: Pieces) -> bool:
    """Default skills are only for a new group.

    One with characters and no skills plays by attributes alone.
    """
    has_characters = any(not unit.hostile for unit in table.units.values())
    return "pool" in table.stage.kits and not (table.stage.skills or has_characters)


def give_first_skills(step: Step) -> None:
    if _lacks_first_skills(step):
        skills = {name: each for each, names in FIRST_SKILLS.items() for name in str(names).split(", ")}
        step.change_stage(skills=skills)
        step.say("skills-named", text=", ".join(skills))


@actions(
    "sheets",
    _("Use character sheets"),
    place="scene",
    when=lambda actor: _lacks_first_skills(actor.table),
)
def use_sheets(step: Step, actor: Actor, form: ActionForm) -> None:
    give_first_skills(step)


def _naming_fields(actor: Actor) -> Fields:
    named = actor.table.stage.skills
    lists = {each: ", ".join(name for name in named if named[name] == each) for each in ATTRIBUTES}
    return remembered(
        {each: Prose(FIELDS[each], initial=text, required=False) for each, text in lists.items()}
    )


@actions(
    "skills",
    _("The group's skills"),
    place="scene",
    fields=_naming_fields,
    help=_(
        "Name each attribute's skills, with commas between. A respelt or returning skill keeps its levels."
    ),
)
def name_skills(step: Step, actor: Actor, form: ActionForm) -> None:
    skills = {name: each for name, each in step.stage.skills.items() if each not in form.changes}
    for attribute in (each for each in ATTRIBUTES if each in form.changes):
        for name in filter(None, (" ".join(n.split()) for n in re.split("[,;\n]", form.changes[attribute]))):
            if name.casefold() in (*ATTRIBUTES, *map(str.casefold, skills)):
                raise Refusal("name-taken", field=attribute, name=name)
            if len(name) > LONGEST_SKILL or len(skills) == MAX_SKILLS:
                raise Refusal("too-many-skills", field=attribute, most=MAX_SKILLS, longest=LONGEST_SKILL)
            skills[name] = attribute
    if skills != step.stage.skills:
        for old, new in _respelt(step.stage.skills, skills):
            _move_levels(step, old, new)
        step.change_stage(skills=skills)
        step.say("skills-named", text=", ".join(skills) or "–")


def _respelt(before: Collection[str], after: Collection[str]) -> Iterator[tuple[str, str]]:
    """Pair each removed name with a similar new one, starting with the most similar pairs."""
    were, are = ({name.casefold(): name for name in names} for names in (before, after))
    gone, come = were.keys() - are.keys(), are.keys() - were.keys()
    pairs = ((SequenceMatcher(None, old, new).ratio(), old, new) for old in gone for new in come)
    for likeness, old, new in sorted(pairs, reverse=True):
        if likeness >= LEAST_LIKENESS and old in gone and new in come:
            gone.remove(old)
            come.remove(new)
            yield were[old], are[new]


def _move_levels(step: Step, old: str, new: str) -> None:
    """A character that already has a level under the new name keeps that level."""
    step.say("skill-respelt", name=old, text=new)
    for key in step.units:
        character = step.sheet(key).character
        if character.level(old) and not character.level(new):
            levels = character.levels | {old.casefold(): 0, new.casefold(): character.level(old)}
            step.change_sheet(key, character=replace(character, levels=levels))
