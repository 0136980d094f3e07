"""The log's lines in words. A note's code and the parts that it is about are a stored format."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from insurgency.kits.pools import ATTRIBUTES
from insurgency.kits.steps import Note
from insurgency.rules import Faces
from tribes.figures import signed

from .terms import DICE, FIELDS, KITS, SEVERITY, TERMS, Words

_TERMED = ("condition", "harm", "stat", "kind", "cause", "manner", "question", "action", "rest", "speed")

NOTES: Words = {
    "note": _("“%(text)s”"),
    "roll": _("%(notation)s comes to %(total)s."),
    "roll-for": _("%(text)s: %(notation)s comes to %(total)s."),
    "told": _("Of the Watchers: %(text)s"),
    "untold": _("The word on the Watchers is withdrawn."),
    "kit-on": _("Kit turned on: %(kit)s."),
    "kit-off": _("Kit turned off: %(kit)s."),
    "joins": _("%(unit)s joins the scene."),
    "leaves": _("%(unit)s leaves the scene."),
    "renamed": _("%(name)s is now called %(unit)s."),
    "handed": _("%(name)s now acts for %(unit)s."),
    "revealed": _("The numbers of %(unit)s are known."),
    "learned": _("Of %(unit)s: %(text)s"),
    "nothing-learned": _("Nothing more is on file about %(unit)s. Whoever runs the scene answers."),
    "set": _("%(unit)s, %(field)s: %(was)s → %(now)s."),
    "set-scene": _("%(field)s: %(was)s → %(now)s."),
    "rewritten": _("%(unit)s, %(field)s: rewritten."),
    "set-item": _("%(name)s of %(unit)s, %(field)s: %(was)s → %(now)s."),
    "item-renamed": _("%(name)s of %(unit)s is now called %(text)s."),
    "item-rewritten": _("%(name)s of %(unit)s, %(field)s: rewritten."),
    "scene-back": _("The scene is back on the table, with what has changed since."),
    "set-by-hand": _("The state of %(unit)s is set by hand."),
    "fitted": _("%(unit)s is fitted with %(name)s."),
    "unfitted": _("%(unit)s is rid of %(name)s."),
    # Pools
    "pool": _("%(name)s rolls %(skill)s: %(successes)s."),
    "pool-with-gear": _("%(name)s rolls %(skill)s with %(gear)s: %(successes)s."),
    "pool-quick": _("%(name)s rolls: %(successes)s."),
    "pool-pushed": _("%(name)s pushes: %(successes)s."),
    "push-cost": _("Points lost: %(base)s. Gear bonus lost: %(worn)s."),
    "opposes": _("The next roll of %(unit)s is opposed by %(name)s, and needs %(sixes)s."),
    "opposed": _("Against %(name)s it takes %(sixes)s."),
    "called-off": _("The opposed roll of %(unit)s is called off."),
    "broken": _("%(unit)s is broken."),
    "unbroken": _("%(unit)s is no longer broken."),
    "useless": _("%(name)s is useless until it is repaired."),
    "rated": _("%(unit)s, rating in %(skill)s: %(was)s → %(now)s."),
    "skill-respelt": _("%(name)s is now spelt %(text)s, and keeps its levels."),
    "skills-named": _("The group's skills: %(text)s."),
    # Checks
    "d20": _("%(unit)s rolls %(face)s %(bonus)s = %(total)s."),
    "d20-accurate": _("%(unit)s rolls %(face)s %(bonus)s %(edge)s for accuracy = %(total)s."),
    "d20-difficult": _("%(unit)s rolls %(face)s %(bonus)s %(edge)s for difficulty = %(total)s."),
    "attempt": _("%(unit)s tries (%(kind)s): %(goal)s."),
    "price": _("The price of failure: %(price)s."),
    "push": _("%(unit)s pushes, which is Risky: %(goal)s."),
    "check-failure": _("It fails."),
    "check-complication": _("It succeeds, with a complication."),
    "check-success": _("It succeeds."),
    "save-passed": _("%(unit)s passes against %(number)s (%(stat)s)."),
    "save-failed": _("%(unit)s fails against %(number)s (%(stat)s)."),
    "contest": _("%(unit)s wins the contest against %(target)s."),
    # Turns and movement
    "round": _("Combat round %(number)s begins."),
    "round-ends": _("The combat round ends: smoke clears and searchlights go out."),
    "encounter-ends": _("The encounter ends."),
    "turn": _("%(unit)s begins its turn."),
    "turn-ends": _("%(unit)s ends its turn."),
    "afflicted": _("%(unit)s: %(condition)s."),
    "afflicted-for-a-turn": _("%(unit)s: %(condition)s, until its next turn ends."),
    "relieved": _("%(unit)s: %(condition)s ends."),
    "move": _("%(unit)s moves %(spaces)s."),
    "boost": _("%(unit)s boosts %(spaces)s."),
    "engages": _("%(unit)s engages %(target)s."),
    "engages-and-stops": _("%(unit)s engages %(target)s, and forfeits the rest of its move."),
    "disengage": _("%(unit)s disengages."),
    "search": _("%(unit)s searches for %(target)s."),
    # Attacks
    "attack": _("%(unit)s attacks %(target)s with %(name)s (%(manner)s)."),
    "improvise": _("%(unit)s attacks %(target)s with whatever is at hand."),
    "ram": _("%(unit)s rams %(target)s."),
    "knockback": _("%(unit)s is knocked back 1 space."),
    "grapple": _("%(unit)s grabs at %(target)s."),
    "held": _("%(unit)s is held by %(target)s, and moves with it."),
    "grapple-ends": _("The grapple of %(unit)s and %(target)s ends."),
    "accuracy": _("%(cause)s: +%(amount)s accuracy."),
    "difficulty": _("%(cause)s: +%(amount)s difficulty."),
    "veiled": _("%(unit)s is Invisible, and the attack misses outright."),
    "evasion": _("%(unit)s has Evasion %(number)s."),
    "e-defense": _("%(unit)s has E-Defense %(number)s."),
    "miss": _("A miss."),
    "hit": _("A hit."),
    "critical": _("A critical hit!"),
    "damage-roll": _("Damage: %(kept)s %(bonus)s = %(amount)s."),
    # Damage
    "takes-the-hit": _("%(unit)s takes the hit."),
    "step-rolled": _("%(harm)s: %(amount)s."),
    "step-exposed": _("Doubled, as it is Exposed: %(amount)s."),
    "step-pierced": _("It pierces the Armor: still %(amount)s."),
    "step-armor": _("Less %(armor)s Armor: %(amount)s."),
    "step-resisted": _("Halved by resistance: %(amount)s."),
    "burn-total": _("The burn total is now %(amount)s."),
    "burn-out": _("The fire on %(unit)s goes out."),
    "burns-on": _("%(unit)s burns on."),
    "hp": _("%(unit)s, HP: %(before)s → %(after)s."),
    "heat": _("%(unit)s, heat: %(before)s → %(after)s."),
    "structure": _("%(unit)s loses Structure: %(left)s left, and HP %(after)s."),
    "stress": _("%(unit)s overheats: %(left)s Stress left, and heat %(after)s."),
    "lowest": _("The lowest die is %(lowest)s."),
    "owes-mount": _("%(unit)s must give up a mount."),
    "owes-system": _("%(unit)s must give up a system."),
    "has-no-mount": _("%(unit)s has no mount left to lose."),
    "has-no-system": _("%(unit)s has no system left to lose."),
    "loses-mount": _("%(unit)s loses mount %(name)s."),
    "loses-system": _("%(unit)s loses %(name)s."),
    "meltdown": _("The reactor of %(unit)s is failing. Turns left to it: %(turns)s."),
    "destroyed": _("%(unit)s is destroyed."),
    # Tech and upkeep
    "bolster": _("%(unit)s bolsters %(target)s."),
    "lock-on": _("%(unit)s locks on to %(target)s."),
    "scan": _("%(unit)s scans %(target)s: %(question)s."),
    "scan-object": _("%(unit)s scans an object: %(question)s. Whoever runs the scene answers."),
    "invade": _("%(unit)s invades %(target)s."),
    "system-effect": _("%(name)s takes effect, as whoever runs the scene rules."),
    "unknown-system": _("%(unit)s uses a system that you do not know."),
    "system": _("%(unit)s uses %(name)s."),
    "system-on": _("%(unit)s uses %(name)s on %(target)s."),
    "protocol-on": _("%(unit)s switches %(name)s on."),
    "protocol-off": _("%(unit)s switches %(name)s off."),
    "overcharge": _("%(unit)s overcharges."),
    "stabilize-cool": _("%(unit)s stabilizes, and clears all heat."),
    "stabilize-repair": _("%(unit)s stabilizes, and spends a Repair for full HP."),
    "pays": _("%(unit)s: %(action)s."),
    "pays-with-detail": _("%(unit)s: %(action)s (%(detail)s)."),
    # Concealment
    "pace": _("%(unit)s: %(speed)s."),
    "token-on": _("%(unit)s takes the Hidden token."),
    "token-off": _("%(unit)s loses the Hidden token."),
    "smoke": _("%(unit)s lays smoke: 2″ in radius and 2″ tall, until the round ends."),
    "shines": _("%(unit)s turns on its searchlight until the round ends."),
    "lit": _("%(unit)s is lit."),
    "fired-mb": _("%(unit)s has fired an MB weapon."),
    # Armour
    "struck": _("%(unit)s is struck for %(amount)s."),
    "evaded": _("%(unit)s evades an attack of %(total)s."),
    "wound": _("%(amount)s against %(major)s/%(severe)s is %(severity)s. Slots marked: %(slots)s."),
    "wounded": _("%(unit)s marks Hit Points: %(amount)s, which makes %(total)s of %(most)s."),
    "equips": _("%(unit)s now wears: %(name)s."),
    "levels": _("%(unit)s reaches level %(number)s."),
    "boon": _("%(unit)s gains temporary slots from %(name)s: %(bonus)s."),
    "boon-ends": _("%(name)s ends for %(unit)s, and its slots go with their marks."),
    "repairs": _("%(unit)s spends a rest move on the armour of %(target)s (%(rest)s)."),
    "repaired": _("%(unit)s, slots marked: %(before)s → %(after)s."),
    "armour-made": _("The group has a new armour: %(name)s."),
    "armour-dropped": _("%(name)s is taken off the list of armours."),
}


def _part(name: str, value: str | int) -> object:
    if name in _TERMED:
        return TERMS[str(value)]
    if name in ("was", "now") and isinstance(value, str):
        return ", ".join(str(TERMS.get(term, term)) for term in value.split())
    if name in ("bonus", "edge"):
        return signed(value) if value else "+0"
    if name in ("field", "kit"):
        return (FIELDS if name == "field" else KITS)[str(value)]
    if name == "skill" and value in ATTRIBUTES:
        return FIELDS[str(value)]
    if name == "successes":
        words = ngettext("%(count)s success", "%(count)s successes", int(value))
        return words % {"count": value} if value else _("no success")
    if name == "sixes":
        # The value counts the other side's sixes, and the roller needs one more.
        return ngettext("%(count)s six", "%(count)s sixes", needed := int(value) + 1) % {"count": needed}
    if name == "severity":
        return SEVERITY[int(value)]
    return str(value).replace("-", "−") if isinstance(value, int) else value


def parts_of(note: Note) -> dict[str, object]:
    return {name: _part(name, value) for name, value in note.about.items()}


def note_words(note: Note, with_faces: bool = False) -> str:
    words = NOTES[note.code] % parts_of(note)
    handfuls = (f"{DICE[each.colour]}: {_listed(each.kept + each.faces)}" for each in note.handfuls)
    faces = "; ".join(handfuls) or _listed(note.faces)
    return f"{words} [{faces}]" if with_faces and faces else words


def _listed(faces: Faces) -> str:
    return ", ".join(map(str, faces))
