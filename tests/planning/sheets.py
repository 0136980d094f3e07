"""Setting a scene for planning, and filling in its forms as a browser would."""

from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from operations.state.game import play
from tests.support.cast import Table
from tests.support.pages import soup_of


def house_table(**rules):
    table = Table(ruleset=replace(DEFAULT_RULESET, rules=replace(DEFAULT_RULESET.rules, **rules)))
    table.roll_unrest()
    return table


def correct(table, **changes):
    """Change the position behind the plan's back."""
    with play(table.id) as game:
        game.store(replace(game.state, position=replace(game.position, **changes)))


def set_tribe(table, key, **values):
    tribes = table.position.tribes
    correct(table, tribes={**tribes, key: replace(tribes[key], **values)})


def fields(response, selector="#order-form"):
    """What the form would send if it were submitted untouched."""
    data = {}
    for field in soup_of(response).select(f"{selector} :is(input, textarea):not([disabled])"):
        if field.name == "textarea":
            data[field["name"]] = [field.text.removeprefix("\n")]
        elif field["type"] == "hidden" or field.has_attr("checked"):
            data.setdefault(field["name"], []).append(field.get("value", "on"))
    del data["csrfmiddlewaretoken"]
    return data


def submit(page, selector="#order-form", headers=None, **changes):
    action = soup_of(page).select_one(selector)["action"]
    return page.client.post(action, fields(page, selector) | changes, headers=headers)


def preview(page, **changes):
    return submit(page, headers={"HX-Request": "true"}, preview="on", **changes)


def words(response, selector):
    return " ".join(" ".join(each.get_text(" ") for each in soup_of(response).select(selector)).split())


def orders(table):
    return [(o.type, o.habitat, *o.cells) for o in table.round.operations.all()]
