import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker_dice.store.location import InMemory, InPostgres, InSqlite, read_location
from poker_dice.store.postgres.url import connection_parameters


@pytest.mark.parametrize(
    ("url", "location"),
    [
        (" Memory:// ", InMemory()),
        ("sqlite:///games.db", InSqlite(Path("games.db"))),
        ("sqlite:////var/my%20games/é.db", InSqlite(Path("/var/my games/é.db"))),
        ("postgres://u:p%40ss@db:5432/dice", InPostgres("postgresql://u:p%40ss@db:5432/dice")),
        ("postgresql://u@[::1]:1,b/d?sslmode=require", None),
        ("postgresql:///dice?host=/run/postgresql", None),
    ],
)
def test_a_store_url_is_read_as_meant(url, location):
    assert read_location(url) == (location or InPostgres(url))


@pytest.mark.parametrize(
    "url",
    [
        *("games.db", "mysql://u:secret@h/d", "memory://x", "sqlite://games.db", "sqlite:///"),
        *("sqlite:///:memory:", "sqlite:///a%00b", "postgresql://h:99999/d"),
        *(f"postgresql://u:1{mark}secret@h/d" for mark in ("@", "/", "?password=")),
    ],
)
def test_a_bad_store_url_is_refused_without_being_repeated(url):
    with pytest.raises(ValueError, match=r"^use |^name ") as refused:
        read_location(url)
    assert "secret" not in str(refused.value)


@settings(max_examples=500)
@given(
    st.sampled_from(["", "memory://", "sqlite:///", "postgresql://"]),
    st.text() | st.text("a1:/@?[],%=&²"),
)
def test_any_text_is_a_location_or_gets_advice(start, rest):
    try:
        outcome = read_location(start + rest)
    except ValueError as error:
        outcome = str(error)
    assert isinstance(outcome, InMemory | InSqlite | InPostgres) or outcome.startswith(
        ("use ", "name ")
    )


@settings(max_examples=500)
@given(st.text("ab1:/@?#[],=& é%+'\\", min_size=1))
def test_a_password_is_refused_or_reaches_libpq_as_the_password(password):
    try:
        location = read_location(f"postgresql://user:{password}@127.0.0.1/dice?sslmode=disable")
    except ValueError:
        assert set(password) & set("@/?")
        return
    if not re.search("%[ab1]{2}", password):
        parameters = connection_parameters(location.url)
        assert [parameters[name] for name in ("host", "password")] == ["127.0.0.1", password]
