"""A person at Swagger UI."""

import json
from itertools import groupby
from typing import NamedTuple

from playwright.sync_api import expect

_UNFOLD_ONLY = """(headings, tag) => headings
  .filter(({ id, dataset }) => id.endsWith(`-${tag}`) !== (dataset.isOpen === "true"))
  .forEach((heading) => heading.click())"""


class Answer(NamedTuple):
    status: int
    text: str

    @property
    def body(self):
        return json.loads(self.text)


class Operation:
    def __init__(self, page, name):
        self.block = page.locator(f".opblock[id$='-{name}']")
        self.note = self.block.locator(".page-note")
        self.body = self.block.locator("textarea.body-param__text")
        self.curl = self.block.locator(".curl")
        self.hands = self.block.locator(".hands p")
        self.json = self.block.locator(".live-responses-table .highlight-code")

    def toggle(self):
        # A real click first waits for the page to stand still, which is slow.
        self.block.locator(".opblock-summary-control").dispatch_event("click")

    def field(self, name):
        return self.block.locator(f"[data-param-name='{name}'] input")

    def press(self, name):
        self.note.get_by_role("button", name=name).click()
        expect(self.note).not_to_contain_text("Creating…")

    def create_what_it_needs(self):
        if self.note.get_by_role("button", name="Create").count():
            self.press("Create")

    def choose(self, example):
        choices = self.block.locator(".opblock-section-request-body .examples-select select")
        choices.select_option(label=example)
        return self

    def execute(self):
        """The answer as the page shows it."""
        shown = self.block.locator(".live-responses-table .response")
        if shown.count():
            self.block.locator(".btn-clear").dispatch_event("click")
            expect(shown).to_have_count(0)
        self.block.locator(".execute:enabled").dispatch_event("click")
        status = int(shown.locator(".response-col_status").inner_text()[:3])
        return Answer(status, "".join(shown.locator(".highlight-code pre").all_text_contents()))

    def succeed(self):
        answer = self.execute()
        assert answer.status in (200, 201), answer.text
        return answer.body


class Reader:
    def __init__(self, visitor, query=""):
        self.page = visitor.page
        self.expect_failed_requests = visitor.expect_failed_requests
        self.page.goto(f"{visitor.url}/docs{query}")
        visitor.slow_down()
        self.page.locator(".opblock").first.wait_for()
        self.sent = []
        self.page.on("request", self._note)

    def _note(self, request):
        if request.resource_type == "fetch":
            self.sent.append(request)

    def routes_sent(self):
        return [request.url.rpartition("/")[2] for request in self.sent]

    def operations(self):
        """From top to bottom. Only the section of each is unfolded, which leaves less to draw."""
        folded = self.page.locator(".opblock-tag[data-is-open=false]")
        folded.evaluate_all("headings => headings.forEach((heading) => heading.click())")
        expect(folded).to_have_count(0)
        ids = self.page.locator(".opblock").evaluate_all("all => all.map((each) => each.id)")
        for tag, section in groupby(ids, lambda each: each.split("-")[1]):
            self.page.locator(".opblock-tag").evaluate_all(_UNFOLD_ONLY, tag)
            yield from (each.rpartition("-")[2] for each in section)

    @property
    def overflow(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )

    def try_out(self, name):
        operation = Operation(self.page, name)
        operation.toggle()
        operation.block.locator(".try-out__btn").dispatch_event("click")
        operation.block.locator(".execute:enabled").wait_for()
        return operation

    def reload(self):
        # Without the anchor of the last operation, which would open by itself.
        self.page.evaluate("history.replaceState(null, '', location.pathname + location.search)")
        self.page.reload()

    def authorize(self, scheme, value):
        self.page.locator(".btn.authorize").first.click()
        form = self.page.locator(".auth-container", has=self.page.get_by_text(scheme, exact=True))
        form.locator("input").fill(value)
        form.locator(".authorize").click()
        form.locator(".btn-done").click()
