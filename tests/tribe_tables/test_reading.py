import pytest

from insurgency.rules.defaults import HABITATS

from .kin import HEAD, SAMPLES, TWO, reading_of, tribes_in

DOWN = HEAD + "Dog,200,5,0\nApe,180,45,1\n"
ACROSS = "Round 3|Dog|Ape\nPopulation|200|180\nInsurgency|5|45\nCells|0|1\n"
KIN = {
    "markdown": "# Valley\n\n| Tribe | Population | Insurgency | Cells |\n|:--|--:|--:|--:|\n"
    "| **Dog** | 200 | _5_ | 0 |\n| [Ape](https://example.org/a_b) | `180` | ~~40~~ 45 | 1 |\n\nBye, all.",
    "markdown across": "| | Dog | Ape |\n|-|-|-|\n|**Population:**|200|180|\n|Insurgency|5|45|\n|Cells|-|1|",
    "bbcode": "Hi![TABLE=width: 500][TR][TH]Cells[/TH][TH]Tribe[/TH]"
    "[TH]POPULATION[/TH][TH]insurgency[/TH][/TR]"
    "[tr][td][/td][td][b][color=#f00]Dog[/color][/b][/td][td]200[/td][td]5[/td][/tr]"
    "[tr][td]1[/td][td][url=https://example.org]Ape[/url][/td][td]\n180\n[/td][td]45[/td][/tr][/TABLE]Bye",
    "html": '<table class="a"><thead><tr><th colspan="4">Valley'
    "<tr><th>Tribe<th>Population<th>Insurgency<th>Cells"
    "</thead><tbody><tr><td><b>Dog</b>&nbsp;Tribe<td>200<sup>1</sup><td>5<td>&ndash;"
    "<tr><td>&#65;pe<br>Tribe</td><td>180</td><td>45</td><td>1</td></tr></tbody></table>",
    "quoted": (
        'sep=;\n"Tribe";"Notes";"Population";"Insurgency";"Cells"\n"Dog";"a;\nb";"200";"5";"0"\nApe;;180;45;1'
    ),
    "declared separator": "sep=:\n" + DOWN.replace(",", ":"),
    "stray quote": '"Rise up, they said\n' + DOWN,
    "tabs with no corner": "Dog\tApe\nPopulation\t200\t180\nInsurgency\t5\t45\nCells\t0\t1",
    "no heading over the names": DOWN.removeprefix("Tribe,"),
    "prose with commas": (
        f"Hello all, here it is, at last, enjoy.\n{DOWN}Plans are due on Friday, 20:00\nBye, all"
    ),
    "prose above names": "Hello all, here is the table\n"
    + ACROSS.replace("Round 3", "Valley").replace("|", ","),
    "empty rows and columns": (
        ",,,,,\n,Tribe,,Population,Insurgency,Cells\n\n,Dog,,200,5,0\n,,,,,\n,Ape,,180,45,1"
    ),
    "totals": DOWN + "Total,380,,1\nAverage,190,25,0.5",
    "unnamed totals": DOWN + ",380,50,1",
    "totals across": ",Dog,Ape,Summe\nZellen,0,1,1\nMood,calm,torn,\nAufruhr,5,45,\nBevölkerung,200,180,380",
    "names below": "Population;200;180\nTribe;Dog;Ape\nCells;0;1\nInsurgency;5;45",
    "extra columns": "#,Name,Tribe,Pop.,Insurgency (0-100),Insurgency change,Cells (max),No. of cells\n"
    "1,Rex,Dog,200,5,+1,4,0\n2,Kong,Ape,180,45,+2,3,1",
    "deer": HEAD + "Dog,200,5,0\nDeer,,,\nApe,180,45,1\nElk,too few,-,-\nMoose",
    "deer across": "Tribe|Dog|Deer|Ape\nPopulation|200|–|180\nInsurgency|5|–|45\nCells|0||1",
    "glued title": "The valley| Round 3 | Dog | Ape |\n|Population|200|180|\n|Insurgency|5|45|\n|Cells|0|1|",
    "glued title down": "The valley" + DOWN,
    "glued prose": "Round 3|Dog|Ape| Read on\nPopulation|200|180|\nInsurgency|5|45|\nCells|0|1|",
    "a date below": DOWN + "Next game, 12 March",
    "terminal colours": DOWN.replace("Dog", "\x1b[32mDog\x1b[0m"),
    "remarks across": "Tribe,Dog,Ape,Remarks\nPopulation,200,180,old\nInsurgency,5,45,new\nCells,0,1,",
    "code block": f"[code]{ACROSS}[/code]",
    "quoted post": "".join(f"> {line}\n" for line in ACROSS.splitlines()) + "\nLooks right to me.",
    "drawn": "┌──┬──┐\n" + "".join(f"│{line.replace(',', '│')}│\n├──┼──┤\n" for line in DOWN.splitlines()),
    "aligned": DOWN.replace(",", "   "),
    "spaces": "Round 3 Dog Tribe Ape Tribe\nPopulation 200 180\nInsurgency 5 45\nCells 0 1",
    "another table below": DOWN + "\nOperation,Dice,Danger,Sixes\nPurge,8,1,2",
    "a list below": DOWN + "\nCell,Lost in\nThistle,3\n",
    "capacity below": DOWN + "Capacity,80",
    "the same table twice": DOWN + "\n" + DOWN,
}


@pytest.mark.parametrize("name", ["clean.csv", "forum-paste.txt", "forum-source.txt", "german-excel.csv"])
def test_each_sample_is_the_opening_position(name):
    german = ["Hunde", "Affen", "Katzen", "Ratten", "Kaninchen", "Reptilien", "Bären", "Dachse"]
    names = german if "german" in name else [habitat.name for habitat in HABITATS]
    expected = [(n, h.population, h.insurgency, h.cells) for n, h in zip(names, HABITATS, strict=True)]
    assert tribes_in((SAMPLES / name).read_bytes()) == expected
    assert reading_of((SAMPLES / name).read_bytes()).round == (1 if "forum" in name else None)


@pytest.mark.parametrize("kind", KIN)
def test_every_kind_of_table_reads_alike(kind):
    assert tribes_in(KIN[kind]) == TWO


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850"],
)
def test_encoding_and_line_ends_do_not_matter(encoding, end):
    text = f"Stamm;Bevölkerung;Aufruhr{end}Bären;80;10{end}"
    assert tribes_in(text.encode(encoding)) == [("Bären", 80, 10, 0)]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("200.0;45,00;1.0", (200, 45, 1)),
        ("1\xa0200;45 %;1/4", (1200, 45, 1)),
        ("12 000;<s class=old>40</s>45;1", (12000, 45, 1)),
        ("1\u03369\u03360\u0336180;45;1", (180, 45, 1)),
        ("<span style='text-decoration: line-through'>190</span>180;45;1", (180, 45, 1)),
        ("1.200,00;40 → 45;1 of 4", (1200, 45, 1)),
        ("2.00E+02;45 (+5);1 (4)", (200, 45, 1)),
        ("'200;45/100;none", (200, 45, 0)),
        ("0;45 (Divided);", (0, 45, 0)),
    ],
)
def test_numbers_are_read_as_people_write_them(values, expected):
    assert tribes_in(f"{HEAD.replace(',', ';')}Dog;{values}") == [("Dog", *expected)]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Dog Tribe", "Dog"),
        ("Tribe of the Wolf", "Wolf"),
        ("Stamm der Hunde", "Hunde"),
        ("Hundestamm", "Hunde"),
        ("Katzen-Stamm", "Katzen"),
        ("Diatribe", "Diatribe"),
        ("night_owls [north]", "night_owls [north]"),
    ],
)
def test_the_word_tribe_is_no_part_of_a_name(written, name):
    assert tribes_in(f"{HEAD}{written},1,2,0")[0][0] == name


@pytest.mark.parametrize(
    ("corner", "number"),
    [("Runde 12", 12), ("3. Runde", 3), ("ROUND #4", 4), ("7", 7), ("Around 3", None), ("Round 0", None)],
)
def test_the_corner_offers_the_round(corner, number):
    assert reading_of(ACROSS.replace("Round 3", corner)).round == number


def test_what_is_left_out_or_assumed_is_noted():
    reading = reading_of("Tribe,Population,Insurgency,Chief\nDog,200,4 -> 5,Rex\nDeer,,,\nTotal,200,5,")
    assert reading.notes == [
        "Line 1, column 4: “Chief” is left out.",
        "Line 3, column 1: “Deer” is left out.",
        "Line 4, column 1: “Total” is left out.",
        "The table has no Cells, so the tribes start with none.",
        "Where a value has an arrow, the number after it counts.",
    ]
