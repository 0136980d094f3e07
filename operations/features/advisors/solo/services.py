from django.db import transaction
from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL
from insurgency.rules.editions import with_full_capacity
from insurgency.scenarios import SCENARIOS
from insurgency.strategy.aims import Aim, Appetite
from operations.events.phases import GameSeedKept
from operations.features.advisors.autopilot.services import set_autopilot
from operations.features.advisors.warroom import advice
from operations.features.setting_up.houserules.scenarios import TITLES, scenario
from operations.play.campaigns import start_campaign
from operations.play.opening import run_insurgency
from operations.play.seats import add_seat
from operations.play.seeds import seed_source
from operations.play.storage import count_against
from operations.state import policy
from operations.state.game import acting, play
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Account, Autopilot, Campaign, Role, Seat
from tribes.names import OWN_CELL
from tribes.viewers import Viewer

from .game_seeds import GameSeed
from .happenings import AdvisorAsked, MissionsChosen, Origin, SeedShown, SoloStarted
from .reading.games import games_with_seed, solo_of


def start_solo(account: Account, name: str = "standard", full_capacity: int | None = None) -> Campaign:
    """Start a campaign with no GM, in its first planning phase. Its organiser can invite friends."""
    if name not in SCENARIOS:
        raise Refused("unknown-scenario", _("There is no such scenario."))
    return _start(account, GameSeed.drawn(name, seed_source()), "drawn", full_capacity)


def start_from_seed(account: Account, seed: GameSeed) -> Campaign:
    return _start(account, seed, "replayed" if games_with_seed(account, seed.code) else "shared")


def _start(account: Account, seed: GameSeed, origin: Origin, full_capacity: int | None = None) -> Campaign:
    ruleset = with_full_capacity(seed.opening(scenario(seed.scenario)), full_capacity)
    title = f"{_('Alone against the Watchers')} · {TITLES[seed.scenario]}"
    with transaction.atomic():
        campaign = start_campaign(title, None, ruleset, game_seed=GameSeedKept(seed.code, seed.key))
        count_against(account, campaign)
        campaign.cells.filter(key=PLAYERS_CELL).update(name=OWN_CELL)
        add_seat(campaign, account, Role.PLAYER, organiser=True)
        with play(campaign.pk) as game:
            game.campaign.keeps_records_itself = game.campaign.rolls_unrest_itself = True
            game.record(SoloStarted(seed.scenario, origin))
            if origin != "drawn":
                game.record(SeedShown(seed.code))
            set_autopilot(game, Role.GM, Autopilot.ALWAYS)
            run_insurgency(game)
    return game.campaign


def ask_the_advisor(seat: Seat, round_number: int, aim: Aim, appetite: Appetite) -> advice.Proposal:
    """Every way in gets the Resistance's suggestion here, so that no solo game is assisted unnoticed."""
    with acting(seat, policy.ORDER_CELLS, round_number) as game:
        if solo_of(game) and not game.this_round(AdvisorAsked):
            game.record(AdvisorAsked())
    # The search is slow, so it runs outside the lock.
    return advice.suggest(Scene(Viewer.seated(seat)).afresh(), aim, appetite)


def choose_missions(seat: Seat, played_out: bool) -> None:
    with acting(seat, policy.CHOOSE_MISSIONS) as game:
        if not (solo := solo_of(game)):
            raise Refused("not-solo", _("This is for a solo game."))
        if played_out != solo.plays_missions_out:
            game.record(MissionsChosen(played_out))
