"""What a screen reader is told about a dialog."""

from playwright.sync_api import expect

_DESCRIBED = """() => [...document.querySelectorAll("template")]
  .flatMap(({ content }) => [...content.querySelectorAll("dialog")])
  .map((dialog) => [
    dialog.id,
    dialog.getAttribute("aria-describedby") === dialog.querySelector("p").id,
  ])"""


def test_the_leave_dialog_is_described_by_its_cost(ann):
    ann.start("Against the bot")
    ann.press("Leave")
    expect(ann.page.get_by_role("dialog")).to_have_accessible_description(
        "That ends it. Whoever leaves loses the game."
    )


def test_every_dialog_is_described_by_its_text(ann):
    ann.go_to_start()
    described = dict(ann.page.evaluate(_DESCRIBED))
    assert "forgetting" in described
    assert described == dict.fromkeys(described, True)
