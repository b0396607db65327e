"""A host's controls, as every front end offers them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bj_client.net.connection import Connection
from bj_client.player.asker import Asker
from bj_game.money import dollars, parse_dollars


@dataclass(frozen=True)
class HostAction:
    """`needs` names the values to ask for. They fill the `{}` in `done`, and in a `warning` that must be agreed to."""

    purpose: str
    needs: tuple[str, ...]
    send: Callable[..., Awaitable[list[str] | str | None]]
    done: str = ""
    warning: str = ""

    async def carry_out(self, connection: Connection, asker: Asker, values: list[str]) -> list[str]:
        """Do it, after a yes if it cannot be undone, and return the lines to show."""
        if self.warning and not await asker.confirm(self.warning.format(*values)):
            return ["Nothing was changed."]
        result = await self.send(connection, *values)
        return result if isinstance(result, list) else [self.done.format(*values, result=result)]


async def _who(connection: Connection) -> list[str]:
    return [
        f"{each.name}: {dollars(each.cash)}, {f'at {each.table}' if each.table else 'in the lobby'}"
        for each in await connection.who()
    ]


async def _give(connection: Connection, name: str, typed: str) -> str:
    await connection.give(name, amount := parse_dollars(typed))
    return dollars(amount)


HOST_ACTIONS = {
    "who": HostAction("list who is connected", (), _who),
    "give": HostAction(
        "give a player chips", ("NAME", "AMOUNT"), _give, "{0} gets {result}.", "Give {0} {1}, for good?"
    ),
    "announce": HostAction("say something to everyone", ("TEXT",), Connection.announce, "Everyone has been told."),
    "ban": HostAction("ban a name", ("NAME",), Connection.ban, "{} is banned.", "Ban {}? Any hands stand."),
    "unban": HostAction("let a banned name back in", ("NAME",), Connection.unban, "{} is not banned."),
    "token": HostAction(
        "give a player a new token",
        ("NAME",),
        Connection.new_token,
        "The new token for {0}: {result}",
        "Replace the token of {}?",
    ),
    "lock": HostAction("keep new names out", (), lambda connection: connection.lock(True), "No new name can come in."),
    "unlock": HostAction(
        "let new names in again", (), lambda connection: connection.lock(False), "New names can come in."
    ),
    "close": HostAction(
        "close a table",
        ("TABLE",),
        Connection.close_table,
        "{} closes once its round is over.",
        "Close {} for everyone?",
    ),
    "season": HostAction(
        "start a new season",
        (),
        Connection.new_season,
        "The new season starts once the rounds in play are over.",
        "Reset everyone's chips and the leaderboard?",
    ),
}
