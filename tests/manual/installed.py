"""What every way of installing Insurgency must carry: the manual, its pictures and the explanations."""

from bs4 import BeautifulSoup


def assert_serves_the_manual(installation):
    def main_of(path, language):
        response = installation.get(path, Accept_Language=language)
        assert response.status == 200, path
        return BeautifulSoup(response.body, "html.parser").main

    for language, first_guide in [("en", "Guide for players"), ("de", "Anleitung für Spieler")]:
        # The contents show each page's summary, so they need every file of the manual.
        link = main_of("/help/", language).a
        assert link.text == first_guide
        picture = installation.get(main_of(link["href"], language).img["src"])
        assert (picture.status, picture.body[:4]) == (200, b"RIFF")
