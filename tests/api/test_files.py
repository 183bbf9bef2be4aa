"""The files of the pages."""

import pytest

from tests.support.playing import refusal


def test_a_script_is_served_as_one_whatever_the_system_says(serve, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _: ("text/plain", None))
    http = serve()
    for path in ("/client.js", "/docs-files/docs.js", "/swagger-ui/swagger-ui-bundle.js"):
        assert http.get(path).headers["content-type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize("path", ["/web/%2e%2e/app.py", "/web//etc/passwd", "/web/a%00b", "/web/"])
def test_no_file_outside_the_pages_folder_is_served(http, path):
    assert refusal(http.get(path)) == (404, "not_found")


@pytest.mark.parametrize("name", ["a*b", "a%3Fb", "a|b", "a%22b", "a%01b", "nul"])
def test_a_name_that_no_file_may_have_on_windows_is_not_found(http, name):
    assert refusal(http.get(f"/web/{name}")) == (404, "not_found")


def test_a_files_etag_still_matches_after_a_proxy_has_compressed_it(http):
    etag = http.get("/client.js").headers["etag"]
    compressed = f'{etag[:-1]}-gzip"'
    assert http.get("/client.js", headers={"If-None-Match": compressed}).status_code == 304


def test_a_link_whose_hash_was_escaped_leads_to_the_page_and_is_not_logged(server):
    before = len(server.log)
    response = server.http.get("/%23game=1&invite=hush%0D%0A")
    assert response.headers["location"] == "./#game=1&invite=hush%0D%0A"
    assert "GET / 307" in server.log[before:]
    assert "hush" not in server.log[before:]
