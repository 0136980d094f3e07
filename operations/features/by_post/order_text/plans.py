"""A side's whole plan from text, and as text that reads back the same."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.utils.translation import gettext as _
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from operations.features.setting_up.tribe_tables.words import round_in
from operations.models.orders import MAX_NOTE, WrittenOrder
from operations.reading.plans import ShownOrder, plan_of
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role

from .headings import Heading, heading_in, is_title, read_orders
from .lines import read_line
from .posts import MAX_LINES, Written, order_lines, shielded, too_long
from .vocabulary import Meaning, Vocabulary, exactly

MOST_PROBLEMS = 20


class LineProblem(Struct):
    # The API gives these fields to programs, so their names are public.
    line: int
    code: str
    detail: str

    @property
    def words(self) -> str:
        return _("Line %(number)s: %(cause)s") % {"number": self.line, "cause": self.detail}


class PlanAsRead(Struct):
    lines: list[ShownOrder]
    problems: list[LineProblem]
    # The remarks say what was left out of the text. Unlike problems, they do not stop it from being saved.
    remarks: list[str]

    def orders(self) -> list[WrittenOrder]:
        if self.problems:
            words = " ".join(problem.words for problem in self.problems)
            raise Refused("unreadable-plan", words).about(problems=to_builtins(self.problems))
        return [line.order for line in self.lines]


def read_plan(scene: Scene, side: Role, text: str) -> PlanAsRead:
    vocabulary = Vocabulary(scene, side)
    found: list[tuple[int, WrittenOrder]] = []
    idle: dict[str, int] = {}
    problems: list[LineProblem] = []
    remarks: list[str] = []
    first_by_quoted: dict[bool, int] = {}
    for written, heading in _under_headings(vocabulary, order_lines(text)):
        # Reading stops here, since nothing will be saved and no more problems will be shown.
        if len(problems) > MOST_PROBLEMS:
            break
        try:
            orders = _read(scene, vocabulary, written, heading)
        except Refused as refusal:
            problems.append(LineProblem(written.number, refusal.code, str(refusal)))
            continue
        if any(written.note) and not (written.struck or (orders and orders[-1].type)):
            words = _("Line %(number)s: The note belongs to no order, and is left out.")
            remarks.append(words % {"number": written.number})
        for order in orders:
            first_by_quoted.setdefault(written.quoted, written.number)
            if order.type:
                found.append((written.number, order))
            else:
                idle |= dict.fromkeys(order.cells, written.number)
        if len(found) > MAX_LINES:
            raise too_long()
    if len(first_by_quoted) > 1:
        cause = _("It is quoted, and other orders are not. Remove the quote, or its marks.")
        problems.append(LineProblem(first_by_quoted[True], "quoted", cause))
    if text.strip() and not (first_by_quoted or problems):
        problems.append(
            LineProblem(1, "no-order", _("It holds no order. To clear the plan, leave the text empty."))
        )
    lines = plan_of(scene, side, [order for _number, order in found]).lines
    fixed = scene.revealed_habitats if side == Role.GM else ()
    for (number, order), line in zip(found, lines, strict=True):
        if order.habitat in fixed and order not in [draft.written for draft in scene.watcher_drafts]:
            line.illegal = _("The plan for this habitat has been revealed.")
        if both := idle.keys() & order.cells:
            line.illegal = _("%(cell)s is also told to lie low.") % {"cell": scene.names.cell(min(both))}
        if line.illegal:
            problems.append(LineProblem(number, "illegal-order", line.illegal))
    problems.sort(key=lambda problem: problem.line)
    if len(problems) > MOST_PROBLEMS:
        cause = _("There are more problems from here on. Mend the ones above to see them.")
        problems[MOST_PROBLEMS:] = [LineProblem(problems[MOST_PROBLEMS].line, "more-problems", cause)]
    return PlanAsRead([line for line in lines if not line.illegal], problems, remarks)


def _under_headings(vocabulary: Vocabulary, lines: list[Written]) -> Iterator[tuple[Written, Heading | None]]:
    """Pair each line with its heading. A heading with nothing below it is an ordinary line."""
    heading: Heading | None = None
    for written in lines:
        if not written.text or is_title(written.text):
            if heading and written.struck:
                heading.first_below = heading.first_below or written
            yield written, None
        elif new := heading_in(vocabulary, written):
            if heading and not heading.first_below:
                yield heading.written, None
            heading = new
            yield Written(written.number, "", written.quoted, note=written.note), None
        else:
            if heading and heading.reaches(written):
                heading.first_below = heading.first_below or written
            else:
                heading = None
            yield written, heading
    if heading and not heading.first_below:
        yield heading.written, None


def _read(
    scene: Scene, vocabulary: Vocabulary, written: Written, heading: Heading | None
) -> list[WrittenOrder]:
    """Return a line's orders, and give its note to the last. A title has no orders."""
    if not written.text:
        return []
    note = "\n".join(written.note).strip()
    if len(note) > MAX_NOTE:
        words = _("A note holds at most %(limit_value)d characters, and this one has %(show_value)d.")
        raise Refused("long-note", words, limit_value=MAX_NOTE, show_value=len(note))
    try:
        *others, last = read_orders(vocabulary, written.text, heading)
        return [*others, replace(last, note=note)]
    except Refused:
        if not is_title(written.text):
            raise
    if (number := round_in(written.text.title())) not in (None, scene.number):
        words = _("It speaks of round %(named)s, and round %(number)s is being planned.")
        raise Refused("other-round", words, named=number, number=scene.number)
    return []


def write_plan(scene: Scene, side: Role, orders: Iterable[WrittenOrder]) -> str:
    vocabulary = Vocabulary(scene, side)
    return "".join(f"{line}\n" for order in orders for line in _write(vocabulary, order))


def _write(vocabulary: Vocabulary, order: WrittenOrder) -> Iterator[str]:
    def spelt(titles: dict[Meaning, str]) -> str:
        def name(meaning: Meaning) -> str:
            return titles.get(meaning) or exactly(meaning)

        parts = [name(Meaning("operation", order.type)), name(Meaning("habitat", order.habitat))]
        parts += [_("Disinformation bonus")] * order.disinformation + [
            _("Reconnaissance bonus")
        ] * order.scouting
        crew = " + ".join(name(Meaning("cell", cell)) for cell in order.cells)
        return (crew and f"{crew}: ") + ", ".join(parts)

    line = spelt({})
    with suppress(Refused):
        named = spelt(vocabulary.titles)
        found = order_lines(named)
        if len(found) == 1 and read_line(vocabulary, found[0].text) == replace(order, note=""):
            line = line if found[0].note else named
    first, *further = shielded(order.note).split("\n")
    yield f"{line} // {first}" if order.note else line
    yield from (f"  // {each}" for each in further)
