from operations.events.corrections import Undone
from operations.events.happening import read
from operations.play import undoing
from operations.state.game import play
from operations.state.replay import Lifespan, replay
from tests.support.pages import soup_of
from tribes.models import Campaign, RealDice


def undo(table, reach="phase"):
    with table.seeds():
        return undoing.undo(table.gm, reach, table.campaign.step)


def correct(table, correction, *arguments):
    with play(table.id, table.gm) as game:
        return correction(game, *arguments, "A slip of the pen")


def fields_of(response):
    """What a browser would send for the page's own form."""
    form = soup_of(response).select("main form:not([action])")[0]
    return {
        field["name"]: field.get("value", "on" if field["type"] == "checkbox" else "")
        for field in form.select("input")
        if field["type"] not in ("checkbox", "radio") or field.has_attr("checked")
    }


def submit(table, name, /, *args, **changes):
    return table.post("gm", name, *args, **fields_of(table.get("gm", name, *args)) | changes)


def state_of(table):
    campaign = table.campaign
    with play(table.id) as game:
        state = game.state
    founded = campaign.cells.exclude(founded_in=None)
    lives = {cell.key: Lifespan(cell.founded_in, cell.lost_in) for cell in founded}
    rounds = list(campaign.rounds.filter(number__lte=state.round).values_list("number", "phase", "edition"))
    return state, lives, rounds


def assert_the_log_explains_everything(table):
    events = list(table.campaign.events.all())
    replayed = replay(events)
    assert (replayed.state, replayed.lives) == state_of(table)[:2]
    in_force = []
    for event in events:
        if isinstance(happening := read(event), Undone):
            taken = happening.takes_back(in_force)
            in_force = [earlier for earlier in in_force if earlier not in taken]
        in_force.append(event)
    assert in_force == [event for event in events if not event.undone]


def seal_only(table):
    """The app's dice would be rolled along with the seal, so the table rolls by hand for that moment."""
    campaign, chosen = Campaign.objects.filter(pk=table.id), table.campaign.real_dice
    campaign.update(real_dice=RealDice.ALL)
    table.call_time()
    campaign.update(real_dice=chosen)
