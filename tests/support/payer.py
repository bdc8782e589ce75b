"""A process that confirms one of Asha's payments, once a line arrives on its standard input.

Given the start of an SQL statement too, it kills itself just after running that statement.
"""

import os
import signal
import sys

import sqlalchemy as sa

from agents.assistant.bank import Bank
from services.database import Database
from services.settings import Settings


def main(home, payment_id=None, fatal=None):
    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def die(_connection, _cursor, statement, *_):
        if fatal and statement.startswith(fatal):
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    bank = Bank(Database(Settings(home=home)))
    print("ready", flush=True)
    sys.stdin.readline()
    if payment_id:
        print(bank.confirm_payment("asha", payment_id, "2468").completed_at)
    else:
        print(bank.accounts("asha")[0].balance)


if __name__ == "__main__":
    main(*sys.argv[1:])
