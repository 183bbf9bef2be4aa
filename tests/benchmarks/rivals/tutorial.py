"""A scorer as FastAPI's tutorial would have it: a route with a response model."""

from typing import Annotated

from fastapi import FastAPI
from pydantic import BaseModel, Field

from tests.support.naive import category

app = FastAPI()


class Hand(BaseModel):
    dice: list[Annotated[int, Field(ge=1, le=10)]] = Field(min_length=5, max_length=5)


class Score(BaseModel):
    dice: list[int]
    category: str


@app.post("/score", response_model=Score)
def score(hand: Hand):
    return Score(dice=hand.dice, category=category(hand.dice))


@app.post("/async/score", response_model=Score)
async def score_on_the_loop(hand: Hand):
    return score(hand)
