from .ruleset import (
    Band,
    Effect,
    Habitat,
    OperationType,
    Roll,
    Rules,
    Ruleset,
    Squads,
    Value,
    WatcherOperationType,
    WatcherRules,
)


def gettext_noop(text: str) -> str:
    """Marks a default name for the translation catalogue, without loading Django."""
    return text


def _effects(**dice: int) -> tuple[Effect, ...]:
    values: tuple[Value, ...] = ("insurgency", "population", "capacity")
    return tuple(Effect(value, Roll(dice[value])) for value in values if value in dice)


HABITATS = (
    Habitat("dog", gettext_noop("Dog"), "#b5651d", "dog", 31, 14, ("badger", "ape"), 200, 5),
    Habitat("ape", gettext_noop("Ape"), "#c8403a", "ape", 69, 14, ("dog", "cat"), 180, 45),
    Habitat("cat", gettext_noop("Cat"), "#a08400", "cat", 87, 38, ("ape", "rat"), 100, 10),
    Habitat("rat", gettext_noop("Rat"), "#8a63c7", "rat", 87, 63, ("cat", "rabbit"), 220, 25),
    Habitat("rabbit", gettext_noop("Rabbit"), "#cc5597", "rabbit", 69, 86, ("rat", "reptile"), 300, 65),
    Habitat("reptile", gettext_noop("Reptile"), "#3c8f4a", "reptile", 31, 86, ("rabbit", "bear"), 160, 25, 1),
    Habitat("bear", gettext_noop("Bear"), "#3a7fc4", "bear", 13, 63, ("reptile", "badger"), 80, 10),
    Habitat("badger", gettext_noop("Badger"), "#1f8f8f", "badger", 13, 38, ("bear", "dog"), 100, 25, 1),
)

BANDS = (
    Band(
        0,
        -2,
        gettext_noop("Loyal"),
        gettext_noop("The few rebels keep their heads down. Whoever is found out is punished or turned in."),
    ),
    Band(
        21,
        -1,
        gettext_noop("Restless"),
        gettext_noop("Now and then someone says no out loud, and the old guard is losing the young."),
    ),
    Band(
        41,
        0,
        gettext_noop("Divided"),
        gettext_noop("The rebels can no longer be silenced. The elders' seats shake, and may be taken."),
    ),
    Band(
        61,
        1,
        gettext_noop("Defiant"),
        gettext_noop("Rebels set the tone but hold back from battle. Everyone waits for the machines' blow."),
    ),
    Band(
        81,
        2,
        gettext_noop("In revolt"),
        gettext_noop("Hardly anyone stands aside or is still afraid. It is a bad time to look like a spy."),
    ),
)

OPERATIONS = (
    OperationType(
        "spreading-the-word",
        gettext_noop("Spreading the Word"),
        gettext_noop("Whisper the cause from den to den."),
        success_dice=10,
        danger_dice=0,
        effects=_effects(insurgency=1),
    ),
    OperationType(
        "demonstration",
        gettext_noop("Demonstration"),
        gettext_noop("Stand up where everyone can see it."),
        success_dice=8,
        danger_dice=2,
        effects=_effects(insurgency=2),
    ),
    OperationType(
        "purge",
        gettext_noop("Purge"),
        gettext_noop("Root out those who serve the machines."),
        success_dice=8,
        danger_dice=1,
        effects=_effects(insurgency=1, population=-1, capacity=-1),
    ),
    OperationType(
        "recruitment",
        gettext_noop("Recruitment"),
        gettext_noop("Find the willing and swear them in."),
        success_dice=6,
        danger_dice=1,
        recruits=True,
    ),
    OperationType(
        "disinformation",
        gettext_noop("Disinformation"),
        gettext_noop("Lay a false trail for the Watchers to follow."),
        success_dice=10,
        danger_dice=0,
        disinforms=True,
        once_a_round=True,
    ),
    OperationType(
        "reconnaissance",
        gettext_noop("Reconnaissance"),
        gettext_noop("Learn a habitat's paths and blind spots."),
        success_dice=8,
        danger_dice=0,
        scouts=True,
    ),
    OperationType(
        "pinpoint-attack",
        gettext_noop("Pinpoint Attack"),
        gettext_noop("Strike one small target and vanish."),
        success_dice=6,
        danger_dice=1,
        effects=_effects(insurgency=1, capacity=-1),
    ),
    OperationType(
        "sabotage",
        gettext_noop("Sabotage"),
        gettext_noop("Wreck what keeps the machines running."),
        success_dice=4,
        danger_dice=2,
        effects=_effects(insurgency=1, capacity=-2),
    ),
    OperationType(
        "assault",
        gettext_noop("Assault"),
        gettext_noop("Throw everything at the Watchers, in the open."),
        success_dice=2,
        danger_dice=3,
        effects=_effects(insurgency=1, capacity=-3),
    ),
)

WATCHER_OPERATIONS = (
    WatcherOperationType(
        "patrol",
        gettext_noop("Patrol"),
        gettext_noop("Machines walk every path."),
        Squads(2, 0),
        danger_dice=1,
    ),
    WatcherOperationType(
        "drone-watch",
        gettext_noop("Drone Watch"),
        gettext_noop("Nothing moves unseen from above."),
        Squads(0, 2),
        success_dice=-2,
    ),
    WatcherOperationType(
        "informers",
        gettext_noop("Informers"),
        gettext_noop("Paid ears make everyone careful."),
        Squads(1, 0),
        halves_insurgency=True,
    ),
    WatcherOperationType(
        "fortify",
        gettext_noop("Fortify"),
        gettext_noop("What matters goes behind steel."),
        Squads(2, 0),
        halves_capacity=True,
    ),
    WatcherOperationType(
        "repairs",
        gettext_noop("Repairs"),
        gettext_noop("The wrecks are made to walk again."),
        Squads(3, 0),
        _effects(capacity=1),
    ),
    WatcherOperationType(
        "handouts",
        gettext_noop("Handouts"),
        gettext_noop("Full bellies do not rebel."),
        Squads(1, 1),
        _effects(insurgency=-1),
        seen=True,
    ),
    WatcherOperationType(
        "abductions",
        gettext_noop("Abductions"),
        gettext_noop("The loudest are taken in the night."),
        Squads(2, 1),
        _effects(insurgency=-2, population=-2),
        seen=True,
    ),
    WatcherOperationType(
        "raid",
        gettext_noop("Raid"),
        gettext_noop("Every den is turned inside out."),
        Squads(3, 2),
        _effects(insurgency=1),
        raid_dice=1,
        seen=True,
    ),
    WatcherOperationType(
        "abandon-checkpoint",
        gettext_noop("Abandon Checkpoint"),
        gettext_noop("The guards are needed elsewhere."),
        Squads(0, 0),
        _effects(capacity=1),
        abandons_checkpoint=True,
        seen=True,
    ),
)

DEFAULT_RULESET = Ruleset(Rules(HABITATS, BANDS, OPERATIONS), WatcherRules(WATCHER_OPERATIONS))
