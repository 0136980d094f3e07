"""What stands around a habitat's fence: the signs of its mood, and the Watchers' machines.

Places are given from the habitat's middle, and leave its name, its figure and its mood's word free.
"""

from django.utils.safestring import SafeString

from .symbols import placed

# The map draws these five moods. A ruleset's own moods are spread over them, however many it has.
CALM, DAUBED, GATHERING, BANNERS, REVOLT = range(5)
# A revolt breaches the fence. These paths draw the gap, and the fallen posts beside it.
BREACH = "M36-3 48-5Q52 4 47 14L35 11Z"
FALLEN_POSTS = "M44-5l7-5M42 14l8 4M46 3l5 3"


def draw_mood(stage: int, tint: float) -> SafeString:
    """Draws the signs of a mood, more at each stage. `tint` is the opacity of the habitat's red ground."""
    pieces = []
    if stage >= REVOLT:
        pieces += [
            f'<path class="breach" d="{BREACH}"/><path class="heat" d="{BREACH}" opacity="{tint}"/>',
            f'<path class="fallen-posts" d="{FALLEN_POSTS}"/>',
            placed("flame", -5 - 39j, 23),
        ]
    if stage >= BANNERS:
        pieces += [placed("flag", -19 - 40j, 21), placed("flag", -35 - 33j, 25)]
    elif stage >= DAUBED:
        pieces.append(placed("daub", -30 - 32j, 17))
    if stage >= GATHERING:
        pieces.append(placed("crowd", -35 + 32j, 25))
    if stage >= REVOLT:
        pieces += [placed("flame", 38 + 27j, 25), placed("flame", 26 + 37j, 16)]
    elif stage >= BANNERS:
        pieces.append(placed("crowd", 35 + 32j, 23))
    elif stage >= DAUBED:
        pieces.append(placed("daub", 35 + 30j, 15))
    return SafeString(f'<g class="scenery">{"".join(pieces)}</g>' if pieces else "")


def draw_machines(abandoned: bool, sighting: str) -> SafeString:
    """Draws the Watchers' machines from public facts only, so a tower is as tall at any Capacity."""
    pieces = [placed("ruin", 38 - 34j, 22) if abandoned else placed("tower", 39 - 33j, 30)]
    if sighting:
        pieces.append(placed(sighting, 16 - 39j, 25, "sighting"))
    return SafeString(f'<g class="machines">{"".join(pieces)}</g>')
