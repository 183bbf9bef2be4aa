import pytest

# axe cannot judge contrast on a gradient, so the felt is given its lightest colour throughout.
_AXE = """async () => {
  for (const felt of document.querySelectorAll(".felt")) {
    felt.style.background = "var(--felt-light)";
  }
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
_TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_no_serious_fault_on_any_screen(visit, node_modules, scheme, width):
    axe = (node_modules / "axe-core" / "axe.min.js").read_text()
    faults = {}

    def audit(screen, visitor, ready):
        visitor.page.locator(ready).wait_for()
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(axe)
        found = visitor.page.evaluate(_AXE)
        if visitor.page.evaluate(_TOO_WIDE):
            found.append("scrolls sideways")
        if found:
            faults[screen] = found

    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    ann, bo = visit(**options), visit(**options)
    ann.expect_failed_requests()
    ann.page.goto(f"{ann.url}/#game=gone")
    audit("start, with an error", ann, "form")
    ann.start("With a friend", name="W" * 40)
    audit("waiting", ann, "#invitation")
    bo.page.goto(ann.invite_link)
    audit("join", bo, "form")
    bo.press("Join the game")
    ann.press("Bet 1")
    bo.press("Bet 1")
    ann.press("Roll", "Hint")
    audit("hint", ann, "#hint")
    ann.press("Keep hand")
    bo.press("Roll", "Keep hand")
    audit("a round's result", bo, "[data-control='Bet 1']:enabled")
    bo.press("Leave")
    audit("leaving", bo, "dialog")
    bo.press("Leave the game", "Check the dice")
    audit("finished", bo, "#check")
    assert faults == {}
