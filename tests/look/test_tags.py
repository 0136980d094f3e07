from fractions import Fraction
from itertools import combinations

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import AnonymousUser
from django.template import Context, Template
from django.template.loader import render_to_string
from django.utils import translation
from msgspec.structs import replace

from insurgency.rules import opening_position
from tribes.figures import percent, signed
from tribes.valley.geometry import FENCE_WIDTH, lay_out

from .site import MIDGAME, OPENING, RULES, OrderForm, crowded


def draw(source, **context):
    return BeautifulSoup(Template("{% load look %}" + source).render(Context(context)), "html.parser")


def valley(rules=RULES, position=MIDGAME, picture=None):
    return draw("{% valley_map r p picture=u %}", r=rules, p=position, u=picture)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "<1%"),
        (5, "1%"),
        (125, "13%"),
        (720, "72%"),
        (994, "99%"),
        (995, ">99%"),
        (1000, "100%"),
    ],
)
def test_only_a_certainty_reads_as_none_or_all(chance, shown):
    assert percent(Fraction(chance, 1000)) == shown


def test_a_modifier_shows_its_sign():
    assert [signed(number) for number in (2, 0, -1, None)] == ["+2", "0", "−1", ""]


@pytest.mark.parametrize(
    ("kind", "verdict"), [("success", " 2 sixes."), ("danger", " 1 fatal one."), ("plain", "")]
)
def test_a_row_of_dice_is_read_out_once(kind, verdict):
    row = draw("{% dice faces kind %}", faces=(6, 1, 6), kind=kind).span
    assert row["aria-label"] == "3 dice: 6, 1, 6." + verdict
    assert [die["class"] for die in row("i")] == [["d6"], ["d1"], ["d6"]]


def test_an_empty_pool_says_so():
    assert draw("{% dice faces %}", faces=()).text == "no dice"


def test_the_map_puts_each_habitat_into_words():
    said = {habitat["data-habitat"]: habitat.title.text for habitat in valley().select(".habitat")}
    assert said["ape"] == "Ape: Insurgency 45, Divided. The habitat is scouted. The checkpoint is abandoned."
    assert said["badger"] == "Badger: Insurgency 25, Restless. 1 cell."
    assert said["bear"] == "Bear: the tribe is gone."


def test_a_tribe_left_out_is_off_the_map():
    rules = replace(RULES, habitats=tuple(replace(h, left_out=h.key == "badger") for h in RULES.habitats))
    drawn = valley(rules)
    assert not drawn.select("[data-habitat=badger]")
    assert drawn.select_one(".valley-sheet .border")["d"].count("M") == 6


def test_names_stay_text():
    name = '<u>"x"</u>'
    habitat = replace(RULES.habitats[0], name=name)
    drawn = valley(replace(RULES, habitats=(habitat,)), OPENING, f"/{name}")
    assert not drawn("u")
    assert drawn.select_one(".name").text == name
    assert drawn.image["href"] == f"/{name}"
    assert draw("{% tribe habitat %}", habitat=habitat).text == name


def test_the_drawing_does_not_take_the_readers_number_format():
    def shapes():
        return [(tag.get("d"), tag.get("transform"), tag.get("viewbox")) for tag in valley()(True)]

    english = shapes()
    with translation.override("de"):
        assert shapes() == english


@pytest.mark.parametrize("count", [2, 8, 12, 25, 50])
@pytest.mark.parametrize("stacked", [False, True])
def test_habitats_stay_on_the_sheet_and_off_each_other(count, stacked):
    habitats = crowded(count).habitats
    layout = lay_out(tuple(replace(h, x=0, y=0) for h in habitats) if stacked else habitats)
    places = layout.places.values()
    assert min(abs(a - b) for a, b in combinations(places, 2)) > 2 * FENCE_WIDTH
    assert all(FENCE_WIDTH < part < layout.size - FENCE_WIDTH for p in places for part in (p.real, p.imag))


def test_only_a_crowded_map_scrolls():
    rules = crowded(50)
    assert valley(rules, opening_position(rules), []).select("[role=region]")
    assert not valley().select("[role=region]")


def test_help_and_errors_are_tied_to_their_input():
    form = draw("{{ form }}", form=OrderForm({}))
    described = [form.find(id=name).text for name in form.find(id="id_name")["aria-describedby"].split()]
    assert described == ["What the others will call it.", "This field is required."]
    assert form.find(id=form.fieldset["aria-describedby"]).text == "This field is required."


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_an_error_page_needs_no_request(name):
    page = BeautifulSoup(render_to_string(f"{name}.html"), "html.parser")
    assert page.h1.text
    assert page.main.a["href"] == "/"


@pytest.mark.parametrize(("headers", "shown"), [({}, True), ({"X-Live": "1"}, False)])
def test_a_live_refresh_leaves_messages_for_the_next_page(rf, headers, shown):
    request = rf.get("/", headers=headers)
    request.user = AnonymousUser()
    page = render_to_string("base.html", {"messages": ["The plan is saved."]}, request)
    assert ("The plan is saved." in page) is shown
