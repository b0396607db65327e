"""Runs the full-screen client."""

from bj_client.options import Options
from bj_client.screen.terminal import Terminal


async def play_full_screen(options: Options) -> list[str]:
    """Play until the player quits, and return the lines to print once the terminal is restored."""
    terminal = Terminal()
    async with terminal.showing():
        from bj_client.screen.visit import visit  # The network and the models load behind the first paint.

        return await visit(options, terminal)
