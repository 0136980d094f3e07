from django.test import Client

from tests.secrecy.roles import PUBLIC_TOKEN
from tests.secrecy.subjects.houserules import prepare as give_it_a_picture
from tribes.models import Campaign


def test_the_maps_picture_comes_by_each_viewers_own_way_in_whoever_looked_first(table):
    give_it_a_picture(table)
    Campaign.objects.update(public_token=PUBLIC_TOKEN)
    for client, page in (
        (Client(), f"/campaigns/public-{PUBLIC_TOKEN}/"),
        (table.clients["player"], table.url("board")),
    ):
        assert f'href="{page}valley.webp' in client.get(page).text
