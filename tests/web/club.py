"""A server that has an owner, on the test's clock. Its users are signed in by a cookie."""

from tests.support.playing import ok
from tests.support.users import OWNER_KEY, bearer
from tests.web.signing_in import current_user, signed_in

TURN_SECONDS = 60


class Club:
    def __init__(self, serve, clock, visit):
        self.http = serve(current_user=current_user, owner_key=OWNER_KEY, test_games=True)
        self._clock, self._visit = clock, visit

    def visitor(self, name=None, **options):
        visitor = self._visit(url=str(self.http.base_url).rstrip("/"), **options)
        return signed_in(visitor, name) if name else visitor

    def pair(self, *names, **options):
        """The id of a table that the owner creates for these users."""
        players = [{"user_id": name, "name": name} for name in names]
        body = {"mode": "table", "players": players, "turn_seconds": TURN_SECONDS} | options
        return self._as_owner("/games", body)["id"]

    def move(self, game_id, name, action, **body):
        cookie = {"Cookie": f"session={name}"}
        return ok(self.http.post(f"/games/{game_id}/{action}", json=body, headers=cookie))

    def miss(self, game_id, moves=1):
        for _ in range(moves):
            self._clock.advance(TURN_SECONDS)
            ok(self.http.get(f"/games/{game_id}"))

    def cancel(self, game_id):
        self._as_owner(f"/games/{game_id}/cancel", {})

    def remove(self, game_id, seat):
        self._as_owner(f"/games/{game_id}/quit", {"seat": seat})

    def _as_owner(self, path, body):
        return ok(self.http.post(path, json=body, headers=bearer(OWNER_KEY)))
