"""Everything that follows from a step, and is saved in the same transaction."""

from msgspec.structs import replace

from poker_dice.game.ending import has_just_finished
from poker_dice.game.events import Left, Missed, Step
from poker_dice.game.moves import bot_on_turn
from poker_dice.game.state import Reason
from poker_dice.play.caller import Caller
from poker_dice.play.clock import expiry
from poker_dice.play.context import Context
from poker_dice.play.games.turn_clock import extend_turn_during
from poker_dice.play.limits.store_deadline import outside_deadline
from poker_dice.play.players import player_links, ratings
from poker_dice.play.players.waiting_seats import free_seats_elsewhere
from poker_dice.play.records import GameChange, IdempotencyRecord, StoredGame
from poker_dice.play.repository import Commit
from poker_dice.play.solver.bots import with_bot_moves


async def build_commit(
    context: Context,
    caller: Caller,
    commit: Commit,
    before: StoredGame | None,
    step: Step,
    idempotency: IdempotencyRecord | None = None,
) -> GameChange:
    """Adds the step and its consequences to `commit`. `before` is None for a new game."""
    if bot_on_turn(step.game) is not None:
        step = await _add_bot_replies(context, caller, before, step)
    game = step.game
    now = step.events[-1].at if step.events else context.clock.now()
    old = before.game if before else None

    if game.rated and not (old and old.rated):
        game = await ratings.copy_starting_skills(context.repository, game)
    if old and old.waiting_pool and game.turn is not None:
        # A match has just started.
        for other, freed in await free_seats_elsewhere(context, game, now):
            await build_commit(context, caller, commit, other, freed)
    if has_just_finished(old, game):
        game, rated = await ratings.rate(context.repository, game, now)
        commit.ratings = (*commit.ratings, *rated)

    stored = replace(before or StoredGame(game, downtime=context.heartbeat.downtime), game=game)
    if step.events:
        # A rated game expires only after its deadline, or its loser could wait for it to expire.
        needed_until = (game.deadline or now) if game.setup.pool else now
        expires_at = expiry(needed_until, context.game_ttl_seconds)
        stored = replace(stored, expires_at=expires_at, deadline_moved=False)
    stored = player_links.update_listings(commit, old, stored, now, context.player_ttl_seconds)
    if context.webhooks:
        commit.messages = (*commit.messages, *context.webhooks.messages(old, stored, now))

    change = GameChange(stored, step.events, idempotency)
    commit.games = (*commit.games, change)
    return change


async def _add_bot_replies(
    context: Context, caller: Caller, before: StoredGame | None, step: Step
) -> Step:
    replies = with_bot_moves(context.solver, context.clock, caller, step)
    # A turn that has timed out must not be extended.
    first = step.events[0].fact
    if before and first != Left(Reason.TIMEOUT) and not isinstance(first, Missed):
        replies = extend_turn_during(context, before, replies)
    return await outside_deadline(replies)
