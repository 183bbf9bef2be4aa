"""The rules, as data for a front end to show."""

from typing import Annotated

from fastapi import APIRouter, Path

from poker_dice.api import answers
from poker_dice.api.describing import problems
from poker_dice.api.problems import RulesetNotFound
from poker_dice.api.views.hands import show_ruleset
from poker_dice.api.views.odds import show_odds
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.ruleset import Ruleset

_RulesetId = Annotated[
    str,
    Path(
        alias="id",
        openapi_examples={id: {"summary": each.name, "value": id} for id, each in RULESETS.items()},
    ),
]


def add_ruleset_routes(api: APIRouter) -> None:
    refusals = problems(RulesetNotFound)

    @api.get("/rulesets", tags=["Rules"], summary="List the rulesets", responses=problems())
    async def list_rulesets() -> answers.Rulesets:
        """Each with its dice, its ranking table and its modes. The default comes first."""
        return {"rulesets": list(map(show_ruleset, RULESETS.values()))}

    @api.get("/rulesets/{id}", tags=["Rules"], summary="Get a ruleset", responses=refusals)
    async def get_ruleset(ruleset_id: _RulesetId) -> answers.Ruleset:
        """Its dice, its ranking table and its modes."""
        return show_ruleset(_find(ruleset_id))

    @api.get("/rulesets/{id}/odds", tags=["Rules"], summary="Get the odds", responses=refusals)
    async def get_odds(ruleset_id: _RulesetId) -> answers.Odds:
        """The exact chance of each category in one roll."""
        return show_odds(_find(ruleset_id))


def _find(ruleset_id: str) -> Ruleset:
    if (ruleset := RULESETS.get(ruleset_id.strip().lower())) is None:
        raise RulesetNotFound(f"No ruleset has this id. Use one of: {', '.join(RULESETS)}.")
    return ruleset
