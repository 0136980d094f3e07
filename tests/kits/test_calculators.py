import pytest

from tests.support.cast import signed_in
from tests.support.pages import soup_of, text_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("address", "result"),
    [
        ("pool/", "0"),
        ("pool/?base=3&skill=2", "4651/7776"),
        ("pool/?base=3&skill=2&gear=&modifier=&push=on", "6185147/7558272"),
        ("pool/?gear=1&push=on", "5/18"),
        ("pool/?base=1&skill=1&modifier=-2&push=off", "5/36"),
        ("pool/?base=2&against=1", "1/36"),
        ("check/", "11/20"),
        ("check/?kind=&bonus=&accuracy=&difficulty=", "11/20"),
        ("check/?kind=plain&accuracy=4&difficulty=1", "383/480"),
        ("check/?kind=risky&difficulty=2", "47/144"),
        ("check/?kind=heroic&difficulty=1", "0"),
        ("check/?bonus=9", "1"),
        ("check/?bonus=-2&target=12&push=on", "231/400"),
        ("concealment/", "0"),
        ("concealment/?light=night&stealth=2", "3"),
        ("concealment/?light=dusk&terrain=1&fog=on&distance=12.5", "4"),
        ("concealment/?fog=off&distance=12", "0"),
        ("concealment/?fog=on&storm=on&distance=17&fired_mb=on", "2"),
        ("concealment/?light=night&terrain=2&hidden=on&speed=combat&smoke=3", "6"),
        ("armour/", "0"),
        ("armour/?armour=none&damage=2&slot=on", "3"),
        ("armour/?armour=chainmail&damage=16&slot=on", "2"),
        ("armour/?armour=leather&damage=13&resistant=on&slot=on", "1"),
        ("armour/?armour=leather&damage=14&direct=on&slot=on", "3"),
        ("armour/?armour=robes&level=3&spellcast=2&damage=8&slot=on", "0"),
        ("armour/?armour=full-plate&damage=30&slot=on&extra_slots=1&marked=3", "2"),
        ("armour/?armour=gambeson&damage=30&attack=10", "0"),
    ],
)
def test_a_calculator_gives_its_bare_answer_and_its_working(address, result):
    page = soup_of(signed_in("otto").get(f"/kits/{address}"))
    assert page.select_one('output[name="result"]').text == result
    assert page.select(".working tr")


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("pool/?base=-1", "Base dice: Ensure this value is greater than or equal to 0"),
        ("pool/?modifier=21", "Modifier: Ensure this value is less than or equal to 20"),
        ("check/?accuracy=-1", "Accuracy: Ensure this value is greater than or equal to 0"),
        ("check/?accuracy=1000000", "less than or equal to 20"),
        ("check/?kind=easy", "easy is not one of the available choices"),
        ("check/?kind=heroic&push=on", "Push if it fails: A Heroic check cannot be pushed"),
        ("concealment/?distance=nan", "Distance in inches: Enter a number"),
        ("armour/?level=11", "Level: Ensure this value is less than or equal to 10"),
        ("armour/?damage=lots", "Damage: Enter a whole number"),
    ],
)
def test_a_bad_number_gets_its_reason_and_no_answer(address, reason):
    response = signed_in("otto").get(f"/kits/{address}")
    assert (response.status_code, soup_of(response).output) == (422, None)
    assert reason in text_of(response)
