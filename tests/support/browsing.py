from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.support.cast import signed_in


def open_as(name, page, url):
    session = signed_in(name).cookies[settings.SESSION_COOKIE_NAME]
    cookie = {"name": session.key, "value": session.value, "domain": "localhost", "path": "/"}
    page.context.add_cookies([cookie])
    page.goto(url)
    return page


def require_fit_and_accessible(page):
    # Over the paper's grain axe would call contrast unknown, rather than measure it.
    page.add_style_tag(content="body { background-image: none }")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
