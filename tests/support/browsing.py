from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.support.cast import signed_in


def open_as(name, page, url):
    session = signed_in(name).cookies[settings.SESSION_COOKIE_NAME]
    cookie = {"name": session.key, "value": session.value, "domain": "localhost", "path": "/"}
    page.context.add_cookies([cookie])
    page.goto(url)
    return page


def violations(page):
    """What axe-core finds. The rest of its result is about what passed, and is slow to work out and send."""
    # Over the paper's grain axe would call contrast unknown, rather than measure it.
    page.add_style_tag(content="body { background-image: none !important }")
    page.evaluate(Axe().axe_script + "; 0")
    return page.evaluate(
        """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
            violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)}`))"""
    )


def require_fit_and_accessible(page):
    assert not violations(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
