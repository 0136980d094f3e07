from tests.support.pages import soup_of


def asked(response):
    """The dice that a form asks for, by label."""
    return {field["name"]: int(field["data-dice"]) for field in soup_of(response).select("input[data-dice]")}


def kept(response):
    """What the dice form would send if it were sent untouched."""
    form = soup_of(response).select_one("#dice")
    fields = form.select("input:not([type=radio]), input[checked]")
    return {field["name"]: field.get("value", "") for field in fields} | {
        area["name"]: area.text.strip() for area in form.select("textarea")
    }


def errors(response):
    return {
        found["id"].removesuffix(":error"): found.text for found in soup_of(response).select(".errorlist")
    }


def next_action(table, role):
    """Where the main button of the play screen leads."""
    page = soup_of(table.get(role, "board"))
    button = page.select_one("#buttons button")
    return button and (page.select_one("#dice") if button.get("form") else button.parent)["action"]
