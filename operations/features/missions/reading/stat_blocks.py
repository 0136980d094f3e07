"""A unit's sheet as rows of a label and a figure."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from insurgency.kits import Kit
from insurgency.kits.combat.units import System, Weapon
from insurgency.kits.pools import ATTRIBUTES
from operations.features.missions.actions.base import Actor
from operations.features.missions.pieces import UnitSheet
from operations.features.missions.words.terms import FIELDS, TERMS, armour_name
from tribes.figures import signed

Figures = list[tuple[object, object]]


def _pool(actor: Actor) -> Figures:
    own = actor.sheet.character
    tracks: Figures = [(FIELDS[each], f"{own.now(each)}/{getattr(own, each)}") for each in ATTRIBUTES]
    skills = [(skill, own.level(skill)) for skill in actor.table.stage.skills if own.level(skill)]
    return [*tracks, (FIELDS["feral"], own.feral), *skills]


def _combat(actor: Actor) -> Figures:
    mech = actor.sheet.mech
    tracks = {
        "hp": mech.max_hp,
        "heat": mech.heat_cap,
        "structure": mech.max_structure,
        "stress": mech.max_stress,
    }
    plain = ("armor", "evasion", "e_defense", "speed", "sensors", "repairs")
    bonuses = ("attack", "tech_attack", "hull", "agility", "systems", "engineering")
    rare = {name: getattr(mech, name) for name in ("burn", "overcharges", "meltdown")}
    rare["resists"] = ", ".join(str(TERMS[harm]) for harm in mech.resists)
    return [
        *((FIELDS[name], f"{getattr(mech, name)}/{most}") for name, most in tracks.items()),
        *((FIELDS[name], getattr(mech, name)) for name in plain),
        (FIELDS["size"], f"{actor.unit.status.size:g}"),
        *((FIELDS[name], signed(value)) for name in bonuses if (value := getattr(mech, name))),
        *((FIELDS[name], value) for name, value in rare.items() if value),
    ]


def _concealment(actor: Actor) -> Figures:
    traits = actor.sheet.traits
    found = {
        "speed": TERMS[actor.unit.stance.speed],
        "stealth": traits.stealth,
        "sensor_profile": traits.sensor_profile,
        "low_profile": traits.low_profile and TERMS["yes"],
        "designator": traits.designator is not None and str(traits.designator),
        "smoke": traits.smoke and f"{max(0, traits.smoke - traits.smoke_used)}/{traits.smoke}",
        "searchlight": traits.searchlight and TERMS["yes"],
    }
    return [(FIELDS[name], value) for name, value in found.items() if value]


def _armour(actor: Actor) -> Figures:
    wearer, worn = actor.sheet.wearer, actor.sheet.wearer.armour
    return [
        (_("Armour"), armour_name(wearer.armour)),
        (FIELDS["level"], wearer.level),
        (FIELDS["evasion"], wearer.evasion),
        (f"{_('Major')}/{_('Severe')}", "/".join(map(str, wearer.thresholds))),
        (_("Free slots"), f"{wearer.free_slots}/{wearer.score}"),
        (FIELDS["hit_points_marked"], f"{wearer.hit_points_marked}/{wearer.hit_points}"),
        *([(FIELDS["agility"], signed(worn.agility))] if worn and worn.agility else []),
        *([(FIELDS["feature"], worn.feature)] if worn and worn.feature else []),
        *((boon.name, signed(slots)) for boon, slots in zip(wearer.boons, wearer.boon_slots, strict=True)),
    ]


FIGURES = {"pool": _pool, "combat": _combat, "concealment": _concealment, "armour": _armour}


def items_of(sheet: UnitSheet, kit: Kit) -> list[tuple[str, str, str, bool]]:
    """List each item's editing action, name and numbers, and whether it is out of use."""
    if kit == "pool":
        return [
            ("gear", g.name, f"{FIELDS['bonus']} {g.now}/{g.bonus}", not g.now) for g in sheet.character.gear
        ]
    fitted: tuple[Weapon | System, ...] = (*sheet.mech.weapons, *sheet.mech.gear) if kit == "combat" else ()
    return [
        ("system" if isinstance(i, System) else "weapon", i.name, _item_words(i), i.destroyed) for i in fitted
    ]


def _item_words(item: Weapon | System) -> str:
    if isinstance(item, System):
        return f"{TERMS[item.use]}{f' · {on}' if (on := item.on and FIELDS['on']) else ''}"
    dice = f"{item.dice}{pgettext('dice notation', 'd')}{item.sides}" if item.dice else ""
    damage = dice + (signed(item.bonus) if item.bonus else "") if dice else str(item.bonus)
    parts = [
        f"{damage} {TERMS[item.type]}",
        item.reach == "ranged" and f"{FIELDS['range']} {item.range}",
        *(
            f"{FIELDS[name]} {n}"
            for name in ("threat", "burn", "heat", "mount")
            if (n := getattr(item, name))
        ),
        item.size != "main" and TERMS[item.size],
        item.inflicts and TERMS[item.inflicts],
        *(FIELDS[name] for name in ("piercing", "area") if getattr(item, name)),
    ]
    return " · ".join(str(part) for part in parts if part)
