"""Filling in a page's form as a browser would: whatever is not mentioned is sent as the page showed it."""

from operations.features.setting_up.houserules.differences import differences
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, draft_ruleset
from tests.support.pages import soup_of


def values_of(form):
    values = {}
    for field in form.select("input[name]:not([type=file]), select[name], textarea[name]"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.name == "textarea":
            value = field.text.removeprefix("\n")
        elif field.get("type") in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", "")
        values.setdefault(field["name"], []).append(value)
    return values


def submit(table, route, /, *args, **changes):
    """False unticks a box. `adopt=1` and `reset=…` press those buttons."""
    form = soup_of(table.get("gm", route, *args)).select_one("form:has(.save)")
    for name in changes.keys() - {"adopt", "reset", "remove"}:
        assert form.select(f'[name="{name}"]'), f"{route} has no field {name}"
    data = {name: value for name, value in (values_of(form) | changes).items() if value is not False}
    return table.clients["gm"].post(table.url(route, *args), data)


def save(table, route, /, *args, **changes):
    response = submit(table, route, *args, **changes)
    assert response.status_code == 302, soup_of(response).select(".errorlist, .notice.error")


def adopt(table, route, /, *args, **changes):
    save(table, route, *args, adopt=1, **changes)


def pending(table):
    draft = draft_ruleset(table.campaign)
    return [str(each) for each in differences(adopted_ruleset(table.campaign), draft)] if draft else []


def in_force(table):
    return table.round.edition.ruleset
