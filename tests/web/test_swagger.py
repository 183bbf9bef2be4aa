import json

from playwright.sync_api import expect


def test_swagger_ui_scores_plays_and_joins_with_ids_filled_in(visit):
    reader = visit(hurried=False)
    page, requested = reader.page, []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{reader.url}/docs")

    def try_out(operation_id):
        block = page.locator(f".opblock[id$='-{operation_id}']")
        if not block.locator(".execute").count():
            block.locator(".opblock-summary-control").click()
            block.locator(".try-out__btn").click()
        return block

    def execute(operation_id, example=None):
        block = try_out(operation_id)
        if example:
            block.locator(".opblock-section-request-body .examples-select select").select_option(
                label=example
            )
        with page.expect_response(lambda response: response.request.method == "POST") as answer:
            block.locator(".execute").click()
        assert answer.value.ok, answer.value.text()
        shown = block.locator(".live-responses-table .highlight-code code")
        expect(shown).to_contain_text(answer.value.json().get("id", "category"))
        return json.loads(shown.text_content())

    assert execute("score")["category"] == "two_pair"
    typed_id = try_out("roll").get_by_placeholder("id", exact=True)
    typed_id.fill("mistyped")
    solo = execute("createGame")
    assert execute("roll")["id"] == solo["id"]
    assert execute("reroll")["round"] == 2
    online = execute("createGame", "An online duel")
    expect(typed_id).to_have_value(online["id"])
    joined = execute("join")
    assert (joined["id"], joined["seat"]) == (online["id"], 1)
    assert [url for url in requested if not url.startswith((f"{reader.url}/", "data:"))] == []
