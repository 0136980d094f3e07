from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect

from tests.support.cast import signed_in


def open_as(name, page, url):
    session = signed_in(name).cookies[settings.SESSION_COOKIE_NAME]
    cookie = {"name": session.key, "value": session.value, "domain": "localhost", "path": "/"}
    page.context.add_cookies([cookie])
    page.goto(url)
    return page


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            expect(target).not_to_have_css("outline-style", "none")
            return
    raise AssertionError(f"Tab never reaches {target}")


# Contrast is three quarters of axe's time, and most text repeats the colours of other text. So it is measured
# on two texts of each look, until one has passed. Every other rule sees the whole page.
RUN_AXE = """async (passed) => {
    const behind = (element) => {
        if (!element) return "";
        const style = getComputedStyle(element);
        const own = [style.backgroundColor, style.backgroundImage, style.opacity, style.position].join();
        return (own === "rgba(0, 0, 0, 0),none,1,static" ? "" : own) + behind(element.parentElement);
    };
    const look = (element) => {
        const { color, fontSize, fontWeight, textShadow } = getComputedStyle(element);
        const text = [color, fontSize, fontWeight, textShadow];
        return [element.tagName, element.classList, text, behind(element)].join();
    };
    const measured = new Map(passed.map((each) => [each, 2]));
    const { matches } = axe._audit.rules.find(({ id }) => id === "color-contrast");
    const isDue = (element, ...more) => {
        const kind = look(element), count = measured.get(kind) ?? 0;
        return count < 2 && matches(element, ...more) && !!measured.set(kind, count + 1);
    };
    axe.configure({ rules: [{ id: "color-contrast", matches: isDue }] });
    const { violations, passes } = await axe.run({ selectors: false, elementRef: true, preload: false });
    const [good, bad] = [passes, violations].map((rules) =>
        rules.find(({ id }) => id === "color-contrast")?.nodes.map(({ element }) => look(element)) ?? []);
    return [
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`),
        good.filter((each) => !bad.includes(each)),
    ];
}"""
_looks_that_passed = set()


def violations(page):
    """Returns the accessibility violations that axe-core finds."""
    # Over the paper's grain axe would call contrast unknown, rather than measure it.
    page.add_style_tag(content="body { background-image: none !important }")
    page.evaluate(Axe().axe_script + "; 0")
    found, passed = page.evaluate(RUN_AXE, list(_looks_that_passed))
    _looks_that_passed.update(passed)
    return found


def require_fit_and_accessible(page):
    assert not violations(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
