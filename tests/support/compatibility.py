"""Finds what in an OpenAPI document would break a client that was written to an earlier one.

It errs on the side of alarm: anything that is neither prose nor known to be harmless must stay.
"""

from tests.support.document import with_enums

_PROSE = {"description", "summary", "title", "examples", "tags"}
_UPPER_BOUNDS = {"maximum", "maxItems", "maxLength"}
_LOWER_BOUNDS = {"minimum", "minItems", "minLength"}
# Their keys are names that we chose, and more may be added.
_OPEN_MAPS = {"paths", "properties", "responses", "headers", "links", "mapping", "securitySchemes"}
_METHODS = {"get", "put", "post", "delete", "patch"}
# No operation refers to these schemas, each of which a client receives.
_MESSAGES = (
    "StreamMessage",
    "StreamPing",
    "SocketUpdate",
    "SocketProblem",
    "SocketPing",
    "SocketPresence",
    "SocketReaction",
    "Webhook",
)
_SENT_MESSAGES = ("SocketMove", "SocketHello", "SocketReact")

# What the changelog says went in 2.1, because OpenAPI Generator fails on it.
_WITHDRAWN = (
    "/paths//games/post/responses/201/links/join/requestBody changed",
    "/paths//rulesets/post/responses/200/links/createGame/requestBody changed",
    "UserProfile/properties/token/",
)


def unannounced_changes(old, new):
    return [each for each in breaking_changes(old, new) if not each.startswith(_WITHDRAWN)]


def breaking_changes(old, new):
    old, new = with_enums(old), with_enums(new)

    def walk(before, after, where, sent, named=False):
        """`sent` is true of what a client sends, false of what it receives."""
        if not (isinstance(before, dict) and isinstance(after, dict)):
            if before != after:
                yield f"{where} changed from {before!r} to {after!r}"
            return
        if not named and "$ref" in before and before["$ref"] == after.get("$ref"):
            name = before["$ref"].rpartition("/")[2]
            schemas = (each["components"]["schemas"].get(name) for each in (old, new))
            yield from walk(*schemas, name, sent)
            return
        if sent and not named and "enum" in before and "$ref" in after:
            # A request's own enum may become a shared, open one that holds all its values.
            shared = new["components"]["schemas"][after["$ref"].rpartition("/")[2]]
            yield from walk(before, shared.get("anyOf", [shared])[0], where, sent)
            return
        if where.endswith("text/event-stream"):
            return  # Its messages are among _MESSAGES.
        for key in before.keys() | after.keys():
            was, now, place = before.get(key), after.get(key), f"{where}/{key}"
            if named:
                if key in before:
                    yield from walk(was, now, place, sent)
            elif key not in _PROSE:
                yield from keyword(key, was, now, place, sent)

    def keyword(key, was, now, place, sent):
        if key in _OPEN_MAPS:
            yield from walk(was or {}, now or {}, place, sent, named=True)
        elif key == "parameters" and isinstance(was or now, list):
            was, now = ({f"{p['in']} {p['name']}": p for p in each or ()} for each in (was, now))
            yield from walk(was, now, place, True, named=True)
            yield from (
                f"{place}/{n} is new and required"
                for n in now
                if n not in was and now[n].get("required")
            )
        elif key == "security":
            yield from (f"{place} lost {way}" for way in was or [{}] if way not in (now or [{}]))
        elif key == "requestBody" and was is None:
            yield from [f"{place} is new and required"] if now.get("required") else ()
        elif key == "required" and isinstance(was or now, list):
            was, now = set(was or ()), set(now or ())
            yield from (
                f"{place} changed for {name}" for name in (now - was if sent else was - now)
            )
        elif key == "enum" and was and now:
            yield from (f"{place} lost {value}" for value in was if value not in now)
        elif place == "Event/oneOf" and now:
            # Events are an open set; any other answer that gains a type surprises its readers.
            for each in was:
                yield from walk(each, each if each in now else None, place, sent)
        elif key in ("anyOf", "oneOf") and was and now:
            grown = now[: len(was)] if sent else now
            yield from walk(dict(enumerate(was)), dict(enumerate(grown)), place, sent)
        elif not (sent and _loosened(key, was, now)) and not (key in _METHODS and was is None):
            yield from walk(was, now, place, sent or key == "requestBody")

    def outline(document):
        known = old["components"]["schemas"]
        return {
            "paths": document["paths"],
            "securitySchemes": document["components"]["securitySchemes"],
            **{name: {"$ref": name} for name in _MESSAGES if name in known},
            **{name: {"requestBody": {"$ref": name}} for name in _SENT_MESSAGES if name in known},
        }

    return sorted(set(walk(outline(old), outline(new), "", sent=False)))


def _loosened(key, was, now):
    if key == "uniqueItems":
        return not now
    if key not in _UPPER_BOUNDS | _LOWER_BOUNDS or was is None:
        return False
    return now is None or (now >= was if key in _UPPER_BOUNDS else now <= was)
