"""Asked of every view: no axe-core violation in either theme, and a fit in a narrow page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
WIDE, NARROW = {"width": 1280, "height": 900}, {"width": 400, "height": 800}
# What a window of 1280 by 800 leaves at 200%.
ZOOMED = {"width": 640, "height": 400}

VIOLATIONS = """async (within) => {
    const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Each kind of element in the page, with what decides its colours and its role.
KINDS = """() => [...new Set([...document.querySelectorAll("body *:not(svg *)")].map((each) => {
    const { mark, light, site, tone } = each.dataset;
    const isSet = each.getAttributeNames().filter((name) => /^(aria-|tabindex|hidden)/.test(name));
    const place = each.closest(".ps-figure > * > * > *, .phylostep > *")?.className;
    const own = [each.tagName, each.getAttribute("class"), each.role, each.textContent === ""];
    return [place, ...own, mark, light, site, tone, ...isSet].join();
}))]"""
MISFITS = """() => {
    const page = document.documentElement;
    const faults = page.scrollWidth > page.clientWidth ? ["The page scrolls sideways"] : [];
    const within = (inner, outer) => {
        const [a, b] = [inner, outer].map((each) => each.getBoundingClientRect());
        return !a.width || Math.max(b.left - a.left, a.right - b.right, a.bottom - b.bottom) < 2;
    };
    const frames = {
        ".phylostep": "button, select, input, .ps-side, .ps-canvas",
        ".ps-canvas": ".ps-note, .ps-tip",
        ".ps-key": "span",
    };
    for (const [outer, inner] of Object.entries(frames)) {
        for (const each of document.querySelectorAll(`${outer} :is(${inner})`)) {
            const scrolls = each.closest(".ps-tables, .ps-form-tables");
            if (!scrolls && !within(each, each.closest(outer))) faults.push(each.outerHTML);
        }
    }
    return faults;
}"""


def settle(page):
    page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")


def violations(page, within=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate(VIOLATIONS, within)


def misfits(page):
    return page.evaluate(MISFITS)


def audit(page, show=lambda state: None, states=("",), within=None, checked=None):
    """Checks a page in each of some states: wide and light, narrow and dark, and zoomed.

    axe-core is slow, so it skips a state whose every kind of element is already in `checked`.
    """
    faults, checked = [], set() if checked is None else checked
    for size, theme in ((WIDE, "light"), (NARROW, "dark"), (ZOOMED, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        settle(page)
        for state in states:
            show(state)
            found = misfits(page)
            kinds = {(theme, kind) for kind in page.evaluate(KINDS)}
            if not kinds <= checked:
                found += violations(page, within)
                checked |= kinds
            faults += [f"{state} at {size['width']} px: {fault[:420]}" for fault in found]
    assert not faults, "\n".join(faults)
