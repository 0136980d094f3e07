from operations.play import corrections
from operations.state.game import play
from operations.state.replay import Lifespan, replay
from tests.support.cast import Table


def test_a_replay_arrives_at_the_stored_standing_and_lives(db):
    table = Table(round_number=7)
    table.play_round(("assault", "rabbit", "reptile-1"), ("recruitment", "rabbit", "players"))
    with play(table.id) as game:
        added = corrections.add_cell(game, "dog", "Forgotten")
        corrections.destroy_cell(game, "badger-1", "Betrayed")
        corrections.correct_tribe(game, "dog", "population", 7, "Plague")
    table.play_round()
    with play(table.id) as game:
        corrections.restore_cell(game, "badger-1", "Escaped")
        corrections.destroy_cell(game, added, "Caught")

    replayed = replay(table.campaign.events.all())

    with play(table.id) as game:
        assert replayed.state == game.state
    assert replayed.lives == {c.key: (c.founded_in, c.lost_in) for c in table.campaign.cells.all()}
    assert (replayed.lives["badger-1"], replayed.lives[added]) == (Lifespan(7, None), Lifespan(8, 9))
