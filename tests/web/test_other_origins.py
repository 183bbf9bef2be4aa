"""Browsers that reach the API from elsewhere than the playable page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

_FOREIGN_CLIENT = """async (api) => {
  const created = await fetch(`${api}/games`, { method: "POST" });
  const game = api + created.headers.get("Location");
  const headers = {
    "Content-Type": "application/json",
    "Idempotency-Key": "first",
    "If-Match": created.headers.get("ETag"),
  };
  const roll = (headers) => fetch(`${game}/roll`, { method: "POST", headers, body: "{}" });
  await roll(headers);
  const stream = new EventSource(`${game}/stream`);
  const message = await new Promise((resolve, reject) => {
    Object.assign(stream, { onmessage: resolve, onerror: reject });
  });
  stream.close();
  return {
    replayed: (await roll(headers)).headers.get("Idempotent-Replayed"),
    problem: (await (await roll({})).json()).code,
    streamed: JSON.parse(message.data).game.phase,
  };
}"""


@pytest.fixture
def other_origin(tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><title>Elsewhere</title>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        thread = threading.Thread(target=site.serve_forever, args=(0.01,))
        thread.start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()
        thread.join()


def test_a_page_on_another_origin_plays_and_reads_headers_and_problems(ann, other_origin):
    ann.expect_failed_requests()
    ann.page.goto(other_origin)
    assert ann.page.evaluate(_FOREIGN_CLIENT, ann.url) == {
        "replayed": "true",
        "problem": "wrong_phase",
        "streamed": "reroll",
    }
