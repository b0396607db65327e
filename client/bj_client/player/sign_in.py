"""Getting a signed-in connection: the name, its token, the password, and the questions on the way."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from bj_client.net.address import place_of
from bj_client.net.connection import Connection, connect
from bj_client.net.open_socket import open_socket
from bj_client.player.asker import Asker
from bj_client.player.profile import Profile
from bj_client.proof.tracker import ProofTracker
from bj_game.errors import Refusal
from bj_protocol.command_line import Failure
from bj_protocol.names import check_name


class MovedServer(Failure):
    """A known server's id has turned up at an address that its token has never been sent to."""

    def __init__(self, url: str, last_place: str) -> None:
        super().__init__(f"The server at {url} says that it is the one you played on at {last_place}.")


@dataclass
class Credentials:
    """All that it takes to sign in without asking anything. Tokens are kept in the profile."""

    url: str
    name: str
    trust: Path | None
    password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    takeover: bool = False
    trusts_new_place: bool = False
    is_bot: bool = False
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    """Tells the server that a reconnect is this same client, and not another device."""
    server_knows_sessions: bool = False

    async def connect(self, tracker: ProofTracker | None = None) -> Connection:
        """Open a connection and say hello."""
        connection = Connection(await open_socket(self.url, self.trust), tracker)
        try:
            about = await connection.about()
            self.server_knows_sessions = "session" in about.features
            await self._hello(connection, about.server_id)
        except BaseException:
            await connection.aclose()
            raise
        return connection

    async def _hello(self, connection: Connection, server_id: str) -> None:
        profile, place = Profile(), place_of(self.url)
        known = profile.key(server_id, self.name)
        if known and not self.token and place not in known.places and not self.trusts_new_place:
            raise MovedServer(self.url, next(reversed(known.places), "another address"))
        token = self.token or (known.token if known else secrets.token_hex(24))
        if not (known or self.token):  # Kept before it is sent, so a lost welcome loses no name.
            token = profile.keep(server_id, self.name, token, place, replace=False).token
        try:
            await connection.hello(
                self.name,
                token=token,
                password=self.password,
                bot=self.is_bot,
                takeover=self.takeover,
                session=self.session if self.server_knows_sessions else None,
            )
        except Refusal as refusal:
            if refusal.code == "name_taken" and not (known or self.token):
                profile.forget(server_id, self.name)
            raise
        if self.token or (known and place not in known.places):
            profile.keep(server_id, self.name, token, place, replace=True)
        self.token, self.trusts_new_place = None, False


async def sign_in(credentials: Credentials, asker: Asker) -> Connection:
    """Sign in, asking the player for what the credentials leave out or get wrong. An empty name is asked for once."""
    given, remembered = replace(credentials), Profile().name()
    if not (given.name or remembered):
        await (await open_socket(given.url, given.trust)).close()  # Learn that there is no server before asking.
    credentials.name = given.name or remembered or await _ask_name(asker)
    credentials.takeover = bool(given.name) and not asker.is_interactive
    while not (connection := await _attempt(credentials, given, asker)):
        pass
    if not (given.name or remembered):
        Profile().remember_name(credentials.name)
    credentials.takeover = False  # A reconnect must not throw out a device that has signed in since.
    return connection


async def _attempt(credentials: Credentials, given: Credentials, asker: Asker) -> Connection | None:
    """Sign in, or else ask the player to mend what was wrong and return None."""
    try:
        return await credentials.connect()
    except MovedServer as moved:
        asker.say(f"{moved} Whoever gets your token gets your chips there.")
        if not await asker.confirm("Has it moved, and should your token go to it?"):
            raise Failure("Your token was not sent. Check the address, or play under another --name.") from None
        credentials.trusts_new_place = True
    except Refusal as refusal:
        await _mend(refusal, credentials, given, asker)
    return None


async def _mend(refusal: Refusal, credentials: Credentials, given: Credentials, asker: Asker) -> None:
    if refusal.code == "already_connected":
        asker.say(f"{refusal} You can take over from there, or play under another name.")
        credentials.takeover = await asker.confirm("Take over?")
        if not credentials.takeover:
            credentials.name, credentials.token = await _ask_name(asker), None
    elif refusal.code == "name_taken" and not given.name:
        asker.say(f"The name {credentials.name} is taken on this server.")
        credentials.name, credentials.token = await _ask_name(asker), None
    elif refusal.code == "wrong_password" and asker.is_interactive and not given.password:
        asker.say(refusal.message)
        credentials.password = await asker.ask("Password: ", secret=True)
    else:
        advice = {"wrong_password": " Give it with --password.", "name_taken": " See --name and --token."}
        raise Failure(refusal.message + advice.get(refusal.code, ""))


async def _ask_name(asker: Asker) -> str:
    while True:
        try:
            return check_name((await asker.ask("Your name: ")).strip())
        except Refusal as refusal:
            asker.say(refusal.message)


async def stored_token(url: str, name: str | None, trust: Path | None) -> str:
    """Return the token that is kept for the player at a server. Nothing secret is sent."""
    profile = Profile()
    async with connect(url, trust=trust) as connection:
        server_id = (await connection.about()).server_id
    key = profile.key(server_id, name or profile.name() or "")
    if key is None:
        raise Failure("No token is kept for that name on that server. Check --name and the address.")
    return key.token
