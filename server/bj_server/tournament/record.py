"""A tournament as the ledger keeps it, and its standings."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from pydantic import TypeAdapter

from bj_protocol.model import Tolerant
from bj_protocol.replies import Place, Standings
from bj_protocol.settings import Settings
from bj_server.ledger.interface import StoredTournament
from bj_server.tournament.bracket import Bracket, Heat


class Header(Tolerant):
    """What never changes in a tournament."""

    settings: Settings
    password_hash: str | None


@dataclass
class TournamentRecord:
    """All that it takes to go on with a tournament, or to tell its result. Until it starts, it has no stages."""

    id: str
    header: Header
    bracket: Bracket
    is_finished: bool = False

    @classmethod
    def new(cls, id_: str, header: Header) -> Self:
        """Return the record of a tournament that has not started."""
        settings = header.settings
        assert settings.tournament is not None
        own = settings.tournament
        return cls(id_, header, Bracket(settings.seats, own.chips, own.rounds, own.advance))

    @classmethod
    def read(cls, stored: StoredTournament) -> Self:
        """Return the record that the ledger holds."""
        record = cls.new(stored.id, Header.model_validate_json(stored.record))
        record.is_finished = stored.is_finished
        for (_, number), heat in stored.heats.items():
            if number == 0:
                record.bracket.stages.append([])
            record.bracket.stages[-1].append(_heat_adapter().validate_json(heat))
        return record

    def stored(self, heats: dict[int, Heat], is_finished: bool = False) -> StoredTournament:
        """Return what to store, with some heats of the latest stage by their numbers."""
        stage, write = len(self.bracket.stages) - 1, _heat_adapter().dump_json
        written = {(stage, number): write(heat).decode() for number, heat in heats.items()}
        return StoredTournament(self.id, self.header.settings.name, is_finished, self.header.model_dump_json(), written)

    def standings(self, entrants: list[str] | None = None, request_id: int | None = None) -> Standings:
        """Return the standings. Until the start, they are the `entrants` in the order that they came."""
        bracket, stage = self.bracket, len(self.bracket.stages)
        if stage:
            rows = [(entry.name, entry.chips, is_out) for entry, is_out in bracket.places()]
            stages = stage if self.is_finished else bracket.stages_in_all()
        else:
            rows = [(name, bracket.chips, False) for name in entrants or []]
            stages = bracket.stages_needed(len(rows))
        return Standings(
            id=request_id,
            table=self.header.settings.name,
            status="finished" if self.is_finished else "running" if stage else "open",
            stage=stage,
            stages=stages,
            rounds=bracket.rounds,
            players=[Place(place, *row) for place, row in enumerate(rows, 1)],
        )


@cache
def _heat_adapter() -> TypeAdapter[Heat]:
    return TypeAdapter(Heat)
