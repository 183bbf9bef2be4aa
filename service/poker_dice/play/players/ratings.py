"""Rating the humans of a game in a pool against each other."""

from collections.abc import Sequence

from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from poker_dice.game.state import Game, Skill
from poker_dice.play.records import Rating
from poker_dice.play.repository import PlayerStore

# `beta` is how much luck there is in one result. Dice have three times openskill's default.
_MODEL = BradleyTerryFull(beta=12.5, limit_sigma=True)
_NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


async def copy_starting_skills(repository: PlayerStore, game: Game) -> Game:
    """Copies each player's skill into the game, in case the player is deleted before the end."""
    current = await _current_ratings(repository, game)
    seats = list(game.seats)
    for seat, player_id in _rated_players(game).items():
        rating = current.get(player_id)
        seats[seat] = replace(seats[seat], skill=rating.skill if rating else _NEWCOMER)
    return replace(game, seats=tuple(seats))


async def rate(repository: PlayerStore, game: Game, now: int) -> tuple[Game, list[Rating]]:
    """Returns the game with the changes in its result, and the new ratings.

    The new ratings are computed from the current ones, so that overlapping games all count.
    """
    result = game.result
    if not game.rated or result is None:
        return game, []
    current = await _current_ratings(repository, game)
    seats = _rated_players(game)
    pool = game.setup.pool or ""
    places = result.places or ()
    before: dict[int, Rating] = {}
    for seat, player_id in seats.items():
        skill = game.seats[seat].skill or _NEWCOMER
        unrated = Rating(pool, player_id, skill, rated_games=0, wins=0, rated_at=now)
        before[seat] = current.get(player_id) or unrated

    skills = skills_after(
        [rating.skill for rating in before.values()], [places[seat] or 0 for seat in before]
    )
    after: dict[int, Rating] = {}
    for (seat, rating), skill in zip(before.items(), skills, strict=True):
        # A deleted player counts as an opponent, but gets no rating.
        if rating.player_id in current:
            after[seat] = rating._replace(
                skill=skill,
                rated_games=rating.rated_games + 1,
                wins=rating.wins + (seat == result.winner),
                rated_at=now,
            )

    changes = tuple(
        (before[seat].points, after[seat].points) if seat in after else None
        for seat in range(len(game.seats))
    )
    result = replace(result, ratings=changes)
    return replace(game, result=result), list(after.values())


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Only the order of the places counts, so bots may be left out. Equal places are a draw."""
    teams = _MODEL.rate(
        [[_MODEL.rating(each.mu, each.sigma)] for each in skills], ranks=list(places)
    )
    return [Skill(each.mu, each.sigma) for (each,) in teams]


def _rated_players(game: Game) -> dict[int, str]:
    return {
        seat: each.player_id
        for seat, each in enumerate(game.seats)
        if each.player_id and not each.unrated
    }


async def _current_ratings(repository: PlayerStore, game: Game) -> dict[str, Rating | None]:
    return await repository.ratings_in(game.setup.pool or "", list(_rated_players(game).values()))
