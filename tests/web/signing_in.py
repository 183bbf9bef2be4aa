"""A host app's sign-in, by a cookie that holds the user's name."""

from typing import Annotated

from fastapi import Cookie

from poker_dice.app import User


async def current_user(session: Annotated[str | None, Cookie()] = None):
    return session and User(session, name=session)


def signed_in(visitor, name):
    cookie = {"name": "session", "value": name, "url": visitor.url, "httpOnly": True}
    visitor.page.context.add_cookies([cookie])
    return visitor
