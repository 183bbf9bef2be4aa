"""The app for `uvicorn poker_dice.main:app` and `fastapi dev`, set up from the environment."""

from poker_dice.app import create_app

app = create_app()
