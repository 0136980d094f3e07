"""Whole threads as forums give them: every table is found, and none is left out in silence."""

import pytest

from operations.features.setting_up.tribe_tables.reading import tables_in

from .kin import SAMPLES, reading_of, trouble_with, workbook

ROUNDS = {
    "bbcode-titles": [1, 2, 3],
    "heading-changes": [1, 2],
    "html-titles": [1, 2, 3],
    "quoted-in-a-reply": [1, 2],
    "story-before-table": [1, 2, 3],
    "story-names-another-round": [2, 3, 4],
    "two-layouts": [1, 2, 3],
}


def sample(name):
    return (SAMPLES / "rounds" / f"{name}.txt").read_text(encoding="utf-8")


def dogs(source):
    """The Dogs' Insurgency by round."""
    reading = reading_of(source)
    return {each.round: each.tribes[0].insurgency for each in (*reading.earlier, reading)}


@pytest.mark.parametrize("name", ROUNDS)
def test_each_sample_thread_gives_the_rounds_of_its_titles(name):
    reading = reading_of(sample(name))
    assert dogs(sample(name)) == {number: 10 * number for number in ROUNDS[name]}
    assert {len(each.tribes) for each in (*reading.earlier, reading)} == {8}


def down(n, between=" | ", headings=("Tribe", "Population", "Insurgency")):
    rows = (headings, ("Dog", "200", f"{n}0"), ("Ape", "180", "5"), ("Cat", "90", "7"))
    return "".join(between.join(row) + "\n" for row in rows)


def across(n, between=" | ", headings=("Tribe", "Population", "Insurgency")):
    columns = [line.split("|") for line in down(n, "|", headings).splitlines()]
    return "".join(between.join(row) + "\n" for row in zip(*columns, strict=True))


def html(n):
    return "<table><tr><td>" + down(n, "<td>").strip().replace("\n", "<tr><td>") + "</table>"


LAYOUTS = [
    down,
    across,
    html,
    *(
        lambda n, shape=shape, by=by: shape(n, by)
        for shape in (down, across)
        for by in ("\t", ";", "   ", " ")
    ),
]


@pytest.mark.parametrize("first", LAYOUTS)
def test_any_two_layouts_may_share_a_thread(first):
    for second in LAYOUTS:
        text = f"Round 1\n{first(1)}\nOrders by Sunday, please.\n\nRound 2\n{second(2)}\nRound 3\n{first(3)}"
        assert dogs(text) == {1: 10, 2: 20, 3: 30}, text


@pytest.mark.parametrize(
    "title",
    [
        "## Round {n}",
        "=== RUNDE {n} ===",
        "[size=150][b]Round {n}: The night of the long fences[/b][/size]",
        "Das Tal – {n}. Runde",
        "Stand nach Runde {n}:",
        "Round {n}\nRe: Round 1\nOrders for round 9 are due soon.",
        "Runde {n}\n" + "Die Drohnen kreisen, wie schon in Runde 7.\n\n" * 30,
        "Here is where things stand in round {n}:",
    ],
)
@pytest.mark.parametrize("layout", [down, across, html])
def test_a_title_gives_the_round_however_it_is_dressed(title, layout):
    assert dogs("\n".join(f"{title.format(n=n)}\n{layout(n)}" for n in (2, 3))) == {2: 20, 3: 30}


def test_titles_are_found_on_one_line_in_a_caption_and_on_sheets():
    assert dogs("".join(f"<h3>Round {n}</h3>{html(n)}" for n in (1, 2))) == {1: 10, 2: 20}
    captioned = (html(n).replace("<table>", f"<table><caption>Runde {n}</caption>") for n in (1, 2))
    assert dogs("\n".join(captioned)) == {1: 10, 2: 20}
    sheets = ([[f"Round {n}"], *(line.split("|") for line in down(n, "|").splitlines())] for n in (1, 2))
    assert dogs(workbook(*sheets)) == {1: 10, 2: 20}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (sample("quoted-in-a-reply"), "Line 14: This table repeats the one at line 2, and is left out."),
        (sample("story-names-another-round"), "gives round 2, though the text below it names round 1"),
        (f"We recall the raid of round 1.\n{down(2)}", "round 1 is taken from “We recall"),
        (f"Round 1\n{down(1)}\nRound 2\n{down(2, headings=('Tribe', 'Population', 'Anger'))}", "no heading"),
        (f"Round 1\n{down(1)}\nRound 2\n{down(2, headings=('Wer', 'Köpfe', 'Zorn'))}", "Line 9: These fig"),
        (f"Round 1\n{down(1)}\nRound 2\n{across(2, headings=('Wer', 'Köpfe', 'Zorn'))}", "Line 9: These fig"),
        (f"Round 1\n{down(1)}\nRound 2\nDogs: 200 left, at 20\nApes: 180 left, at 5", "Line 8: These fig"),
        (f"Round 1\n{down(1)}\nAna wrote:\n> Dog | 200 | 10\n> Ape | 180 | 5\n", "Line 8: These figures"),
    ],
)
def test_a_table_that_is_left_out_and_a_round_in_doubt_are_named(text, note):
    assert note in "\n".join(reading_of(text).notes)


def test_unrest_beside_insurgency_is_the_roll_and_left_out():
    reading = reading_of("Tribe,Unrest,Population,Insurgency\nDog,4,200,15")
    assert (reading.tribes[0].insurgency, reading.notes[0]) == (15, "Line 1, column 2: “Unrest” is left out.")


def test_a_title_is_not_borrowed_from_the_table_before():
    text = f"Round 1\n{down(1)}\n{down(2)}"
    assert [table.round for table in tables_in(text)] == [1, None]
    assert "name their rounds" in trouble_with(text)
