"""Accessibility, as axe-core judges it."""

from axe_playwright_python.sync_playwright import Axe

# Most of a full result is about what passed, and is slow to work out and to send.
RUN = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
    violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)}`))"""


def violations(page):
    page.evaluate(Axe().axe_script + "; 0")
    return page.evaluate(RUN)
