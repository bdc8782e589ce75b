"""`payan key`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from agents.access.roles import Holder, Role
from payan.options import AsJson, Org, one_line
from payan.printing import print_json
from services.organisation import DEFAULT_ORG
from services.settings import load_settings

if TYPE_CHECKING:
    from agents.access.keyring import Key, Keyring

app = typer.Typer(help="Issue, list and revoke access keys.", no_args_is_help=True)


@app.command()
def add(
    name: Annotated[
        str, typer.Argument(callback=one_line, help="Who holds it. The audit log shows this.")
    ],
    role: Annotated[Role, typer.Option(case_sensitive=False)],
    org: Org = DEFAULT_ORG,
    customer: Annotated[
        str | None,
        typer.Option(metavar="USER_ID", callback=one_line, help="Default: a new sandbox customer."),
    ] = None,
) -> None:
    """Print a new key, once, as the last line."""
    if customer and role is not Role.CUSTOMER:
        raise typer.BadParameter("--customer goes only with --role customer.")
    key, secret = _keyring().add(Holder(name, role, org, customer))
    print(f"Key {key.id} is for {name}, {_reach(key.holder)}.", file=sys.stderr)
    print("Copy it now: only its hash is kept.", file=sys.stderr, flush=True)
    print(secret)


@app.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """Show who holds a key, but never the key."""
    keys = _keyring().listed()
    if as_json:
        print_json({"keys": [_record(key) for key in keys]})
        return
    for key in keys:
        state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else ""
        made = f"made {key.created_at:%Y-%m-%d}"
        print(f"{key.id}  {key.holder.name}  {_reach(key.holder)}  {made}  {state}".rstrip())
    if not keys:
        print("There are no keys. `payan key add` makes one.")


@app.command()
def revoke(
    which: Annotated[str, typer.Argument(metavar="ID", help="Or its holder's name, or the key.")],
) -> None:
    """Stop a key at once, on every server and in every browser."""
    key = _keyring().revoke(one_line(which))
    print(f"Key {key.id}, of {key.holder.name}, is revoked.")


def _reach(holder: Holder) -> str:
    if holder.role is Role.CUSTOMER:
        return f"customer {holder.customer}"
    return f"{holder.role} of the organisation {holder.org}"


def _record(key: "Key") -> dict[str, object]:
    holder = key.holder
    times = {
        "created_at": key.created_at,
        "expires_at": holder.expires_at,
        "revoked_at": key.revoked_at,
    }
    return {
        "id": key.id,
        "name": holder.name,
        "role": holder.role,
        "org": holder.org,
        "customer": holder.customer,
        **{name: time and time.isoformat("T", "seconds") for name, time in times.items()},
    }


def _keyring() -> "Keyring":
    from agents.access.keyring import Keyring
    from agents.assistant.bank import Bank
    from services.database import Database

    database = Database(load_settings())
    return Keyring(database, lambda: Bank(database))
