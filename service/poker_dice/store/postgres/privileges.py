"""Keeps other roles out of our tables, which hold the seeds and the webhooks that we will sign.

A database may grant every new table to other roles, as Supabase does to its public API. Row-level
security would keep those out too, but would also make pg_dump fail for all but the tables' owner.
"""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poker_dice.play.ascii_json import to_text
from poker_dice.store.database import Session
from poker_dice.store.sql import migrations

# Two transactions that change one table's privileges at once make the second fail.
LOCK_SCHEMA = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'pokrdice')})"

# Administrators and members of the owner need no grants, so theirs are not spared.
_FOREIGN_GRANTS = f"""
    WITH ours AS (
        SELECT class.oid, relname, relowner, relacl, pg_has_role(relowner, 'USAGE') AS is_owned
        FROM pg_class AS class JOIN pg_namespace AS schema ON schema.oid = relnamespace
        WHERE nspname = current_schema()
        AND relname = ANY(ARRAY(SELECT json_array_elements_text($1::json)::name))
    ), acls AS (
        SELECT oid, NULL AS attname, relacl AS acl FROM ours
        UNION ALL
        SELECT attrelid, attname, attacl FROM ours JOIN pg_attribute ON attrelid = ours.oid
        WHERE NOT attisdropped
    )
    SELECT
        oid::regclass::text,
        quote_ident(attname),
        privilege_type,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
        nullif(grantor, relowner)::regrole::text,
        is_owned
    FROM ours JOIN acls USING (oid), aclexplode(acl)
    -- A member of the owner may have run a migration, and so own some tables.
    WHERE grantee NOT IN (
        relowner, (SELECT relowner FROM ours WHERE relname = '{migrations.FORMAT_TABLE}')
    )
    -- A replication role can copy the whole server anyway. A new subscription needs this grant.
    AND NOT (
        privilege_type = 'SELECT' AND NOT is_grantable
        AND grantee IN (SELECT oid FROM pg_roles WHERE rolreplication)
    )
    -- A service that does not own a table depends on its own grants.
    AND (is_owned OR grantee = 0 OR NOT pg_has_role(grantee, 'USAGE'))
"""

log = logging.getLogger(__name__)


class _Grant(NamedTuple):
    """The names are quoted for SQL."""

    table: str
    column: str | None
    privilege: str
    grantee: str
    passed_on_by: str | None
    is_revocable: bool


def revoke_foreign_grants(session: Session) -> None:
    """Takes no lock and changes nothing unless there is a grant to revoke."""
    grants = [grant for grant in _foreign_grants(session) if grant.is_revocable]
    if grants:
        session.select(LOCK_SCHEMA)
        session.change(";".join(each for grant in grants for each in _revocation_of(grant)))
        log.warning(
            "Revoking the privileges of %s on the service's tables, which hold the dice's seeds. "
            "If a backup or another replica needs them, see Roles in docs/stores.md.",
            _grantees(grants),
        )


def warn_of_foreign_grants(session: Session) -> None:
    if grants := _foreign_grants(session):
        log.warning(
            "Other roles can use the service's tables, which hold the dice's seeds, and its own "
            "role cannot stop them. Have the tables' owner run: REVOKE ALL ON %s FROM %s CASCADE",
            ", ".join(sorted({grant.table for grant in grants})),
            _grantees(grants),
        )


def _foreign_grants(session: Session) -> list[_Grant]:
    rows = session.select(_FOREIGN_GRANTS, to_text(migrations.table_names()))
    return [_Grant(*row) for row in rows]


def _revocation_of(grant: _Grant) -> Iterator[str]:
    yield f"REVOKE {grant.privilege} ON {grant.table} FROM {grant.grantee} CASCADE"
    if grant.column and grant.passed_on_by:
        # CASCADE reaches a column's grant only from a grant option on that same column.
        privilege = f"{grant.privilege} ({grant.column}) ON {grant.table}"
        yield f"GRANT {privilege} TO {grant.passed_on_by} WITH GRANT OPTION"
        yield f"REVOKE {privilege} FROM {grant.passed_on_by} CASCADE"


def _grantees(grants: Sequence[_Grant]) -> str:
    return ", ".join(sorted({grant.grantee for grant in grants}))
