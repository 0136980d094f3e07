"""Charts that the server draws as SVG. They show at once and print whole, but cannot be explored."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from insurgency.rules import Habitat, Rules
from insurgency.rules.ruleset import MAX_INSURGENCY
from tribes.names import local
from tribes.valley.geometry import xy
from tribes.valley.symbols import head_of, ink_of

from .charts import loss_marks, mood_areas, most_cells, tribe_styles
from .stretch import Point, TribeValue, course

Values = Sequence[int | None]
HEAD = 19
# A digit of a label is about this wide.
DIGIT = 6.5


class Size(NamedTuple):
    width: int
    height: int


SCREEN, PAGE, STRIP, PANEL = Size(400, 250), Size(660, 440), Size(660, 170), Size(160, 125)


def _step(span: float, most: int) -> int:
    """Return the smallest round number that cuts `span` into at most `most` parts."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most))


class _Canvas:
    """A canvas has the rounds along it and values from 0 to `top` up it, with `margin` free on the right."""

    def __init__(self, points: Sequence[Point], size: Size, top: int, margin: float = 8) -> None:
        self.points, self.size, self.top = points, size, max(top, 1)
        self.left, self.right = 8 + DIGIT * len(str(top)), size.width - margin
        self.ceiling, self.floor = 10, size.height - 20
        self.first, self.last = points[0].round, points[-1].round

    def at(self, number: float, value: float) -> complex:
        along = (number - self.first) / max(1, self.last - self.first)
        height = value / self.top * (self.floor - self.ceiling)
        return complex(self.left + along * (self.right - self.left), self.floor - height)

    def axes(self) -> Iterator[SafeString]:
        for value in range(0, self.top + 1, _step(self.top, (self.floor - self.ceiling) // 36)):
            place = self.at(self.first, value)
            yield format_html('<path class="rule" d="M{}H{}"/>', xy(place), self.right)
            yield _text(value, place + complex(-5, 4), "end")
        step = _step(self.last - self.first, int(self.right - self.left) // 24)
        for number in range(self.last - self.last % step, self.first - 1, -step):
            yield _text(number, self.at(number, 0) + 15j, "middle")

    def moods(self, named: bool) -> Iterator[SafeString]:
        for area in mood_areas(self.points, self.first, self.last):
            corner, opposite = self.at(area.start, area.top), self.at(area.end, area.bottom)
            outline = f"M{xy(corner)}H{opposite.real:.1f}V{opposite.imag:.1f}H{corner.real:.1f}Z"
            yield format_html('<path class="mood" d="{}" opacity="{}"/>', outline, f"{area.depth:.2f}")
            if named and (room := opposite - corner).real > 110 and room.imag > 14:
                yield _text(area.name, corner + complex(5, 12), "start", "mood-name")

    def path(self, values: Values, stepped: bool = False) -> str:
        """Trace the values, with a gap wherever the tribe was out of play."""
        parts, joined = [], False
        for point, value in zip(self.points, values, strict=True):
            if value is not None:
                place = self.at(point.round, value)
                onward = f"H{place.real:.1f}V{place.imag:.1f}" if stepped else f"L{xy(place)}"
                parts.append(onward if joined else f"M{xy(place)}h0")
            joined = value is not None
        return "".join(parts)

    def line(self, values: Values, colour: str, dash: str = "", stepped: bool = False) -> SafeString:
        drawn = '<path class="course" d="{}" stroke="{}" stroke-dasharray="{}"/>'
        return format_html(drawn, self.path(values, stepped), colour, dash or "none")

    def area(self, values: Values, look: str, stepped: bool = False) -> SafeString:
        known = [point.round for point, value in zip(self.points, values, strict=True) if value is not None]
        outline = self.path(values, stepped).replace("M", "L")
        base = xy(self.at(known[0], 0))
        return format_html('<path class="{}" d="M{}{}V{}Z"/>', look, base, outline, self.floor)

    def heads(self, ends: Sequence[tuple[Habitat, int]]) -> Iterator[SafeString]:
        """Put each tribe's head and last value beside the end of its line, moved apart where they meet."""
        ends = sorted(ends, key=lambda end: -end[1])
        gap = min(HEAD, (self.floor - self.ceiling) / max(1, len(ends) - 1))
        height = self.ceiling - gap
        for place, (habitat, value) in enumerate(ends):
            end = self.at(self.last, value)
            height = min(max(end.imag, height + gap), self.floor - gap * (len(ends) - 1 - place))
            middle = complex(self.right + 22, height)
            lead = '<path class="lead" d="M{}L{}" stroke="{}"/>'
            yield format_html(lead, xy(end), xy(middle - 11), ink_of(habitat.colour))
            yield head_of(habitat, middle, gap - 1)
            if gap > 10:
                yield _text(value, middle + complex(12, 4), "start", "last")

    def svg(self, description: str, parts: Sequence[SafeString]) -> SafeString:
        return format_html(
            '<svg class="sketch" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
            *self.size,
            description,
            format_html_join("", "{}", zip(parts)),
        )


def _text(words: object, place: complex, anchor: str, look: str = "tick") -> SafeString:
    drawn = '<text class="{}" transform="translate({})" text-anchor="{}">{}</text>'
    return format_html(drawn, look, xy(place), anchor, words)


def _described(name: str, values: Values) -> str:
    known = [value for value in values if value is not None]
    return _("%(name)s: from %(first)s to %(last)s.") % {"name": name, "first": known[0], "last": known[-1]}


class Sketches:
    def __init__(self, rules: Rules, points: Sequence[Point]) -> None:
        self.points = points
        self.key = tribe_styles(rules, points)

    def insurgency(self, size: Size = PAGE) -> SafeString:
        return self._together("insurgency", _("Insurgency"), size)

    def population(self) -> SafeString:
        return self._together("population", _("Population"), PAGE)

    def insurgency_apart(self) -> Iterator[tuple[Habitat, SafeString]]:
        canvas = _Canvas(self.points, PANEL, MAX_INSURGENCY)
        for style in self.key:
            habitat, values = style.habitat, course(self.points, style.habitat.key, "insurgency")
            losses = [
                format_html('<path class="loss" d="M{}m-3-3l6 6m0-6l-6 6"/>', xy(canvas.at(*mark)))
                for mark in loss_marks(self.points, habitat.key)
            ]
            parts = [*canvas.moods(named=False), *canvas.axes(), canvas.line(values, ink_of(habitat.colour))]
            yield habitat, canvas.svg(_described(local(habitat.name), values), parts + losses)

    def cells(self) -> Iterator[tuple[Habitat, SafeString]]:
        canvas = _Canvas(self.points, PANEL, most_cells(self.points, self.key))
        for habitat, _dash in self.key:
            cells, limits = (course(self.points, habitat.key, value) for value in ("cells", "limit"))
            line = canvas.line(cells, ink_of(habitat.colour), stepped=True)
            parts = [canvas.area(limits, "room", stepped=True), *canvas.axes(), line]
            yield habitat, canvas.svg(_described(local(habitat.name), cells), parts)

    def capacity(self) -> SafeString:
        """Draw nothing for a viewer who may not know Capacity."""
        values = [point.last.capacity for point in self.points]
        if not (known := [value for value in values if value is not None]):
            return SafeString()
        canvas = _Canvas(self.points, STRIP, max(known))
        parts = [canvas.area(values, "strength"), *canvas.axes(), canvas.line(values, "currentColor")]
        return canvas.svg(_described(_("Capacity"), values), parts)

    def _together(self, value: TribeValue, title: str, size: Size) -> SafeString:
        lines = {style: course(self.points, style.habitat.key, value) for style in self.key}
        highest = max((each or 0 for values in lines.values() for each in values), default=0)
        top = MAX_INSURGENCY if value == "insurgency" else highest
        canvas = _Canvas(self.points, size, top, margin=38 + DIGIT * len(str(top)))
        ends = [(style.habitat, last) for style, values in lines.items() if (last := values[-1]) is not None]
        parts = [
            *(canvas.moods(named=True) if value == "insurgency" else ()),
            *canvas.axes(),
            *(canvas.line(values, ink_of(s.habitat.colour), s.dash) for s, values in lines.items()),
            *canvas.heads(ends),
        ]
        courses = (_described(local(style.habitat.name), values) for style, values in lines.items())
        return canvas.svg(" ".join([f"{title}.", *courses]), parts)
