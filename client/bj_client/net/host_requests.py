"""The part of a `Connection` that only a host may use. From anyone else, each is refused as `not_host`."""

from bj_client.net.transport import Transport
from bj_protocol import replies, requests
from bj_protocol.requests import make_request

_MOST_PAGES = 500


class HostRequests:
    """A method for each of a host's requests."""

    _transport: Transport

    async def who(self) -> list[replies.Present]:
        """Return everyone who is connected, by name."""
        page = await self._transport.ask(requests.Who(), replies.Who)
        players = list(page.players)
        for _ in range(_MOST_PAGES):
            if page.more and page.players:
                page = await self._transport.ask(requests.Who(after=players[-1].name), replies.Who)
                players += page.players
        return players

    async def give(self, name: str, amount: int) -> None:
        """Add cents to a player's account, as a rebuy."""
        await self._do(requests.Give, name=name, amount=amount)

    async def ban(self, name: str) -> None:
        """Disconnect a player, and keep the name out."""
        await self._do(requests.AboutPlayer, type="ban", name=name)

    async def unban(self, name: str) -> None:
        """Let a banned name back in."""
        await self._do(requests.AboutPlayer, type="unban", name=name)

    async def new_token(self, name: str) -> str:
        """Return a new token for a player. The old one stops working."""
        request = make_request(requests.AboutPlayer, type="new_token", name=name)
        return (await self._transport.ask(request, replies.Token)).token

    async def announce(self, text: str) -> None:
        """Say something to everyone, in the lobby too."""
        await self._do(requests.Announce, text=text)

    async def lock(self, locked: bool) -> None:
        """Keep new names out, or let them in again."""
        await self._do(requests.Lock, locked=locked)

    async def close_table(self, table: str) -> None:
        """Close a table once its round has ended."""
        await self._do(requests.CloseTable, table=table)

    async def new_season(self) -> None:
        """Put every account back at the starting chips, once the rounds in play have ended."""
        await self._do(requests.NewSeason)

    async def _do(self, kind: type[requests.Request], **fields: object) -> None:
        await self._transport.ask(make_request(kind, **fields), replies.Done)
