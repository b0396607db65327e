"""Who plays in which heat, who goes on, and everyone's place. It has no I/O, and is handed its randomness."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random


@dataclass(frozen=True)
class Entry:
    """A player in a heat. `out_in` is the round in which they went out. One who `left_after` it keeps their rank."""

    name: str
    chips: int
    chips_before: int
    out_in: int | None = None
    left_after: bool = False

    @property
    def is_in(self) -> bool:
        """Whether they may play on."""
        return self.out_in is None and not self.left_after


@dataclass(frozen=True)
class Heat:
    """Its entries by seat, after `played` rounds."""

    entries: tuple[Entry, ...]
    played: int = 0
    first_bettor: int = 0

    def seats_in(self) -> list[int]:
        """Return the seats of those who are not out."""
        return [seat for seat, entry in enumerate(self.entries) if entry.is_in]

    def without(self, name: str, is_over: bool = False) -> "Heat":
        """Return the heat after a player has left it. Once it is over, that changes no rank."""
        out_in = None if is_over else self.played + 1
        entries = (
            replace(entry, out_in=out_in, left_after=is_over) if entry.name == name and entry.is_in else entry
            for entry in self.entries
        )
        return replace(self, entries=tuple(entries))

    def after_round(self, nets: Mapping[int, int], min_bet: int) -> "Heat":
        """Return the heat after a round in which the seats won or lost `nets`."""
        played, entries = self.played + 1, []
        for seat, entry in enumerate(self.entries):
            chips = entry.chips + nets.get(seat, 0)
            out_in = entry.out_in or (played if chips < min_bet else None)
            entries.append(entry if out_in and out_in < played else Entry(entry.name, chips, entry.chips, out_in))
        after = Heat(tuple(entries), played)
        just_first = next(
            (seat for seat in self.seats_in() if seat >= self.first_bettor), min(self.seats_in(), default=0)
        )
        return replace(after, first_bettor=next((seat for seat in after.seats_in() if seat > just_first), 0))

    def ranking(self) -> list[int]:
        """Return the seats from best to worst."""

        def strength(seat: int) -> tuple[float, int, int, int]:
            entry = self.entries[seat]
            return entry.out_in or math.inf, entry.chips, entry.chips_before, -seat

        return sorted(range(len(self.entries)), key=strength, reverse=True)

    def going_on(self, advance: int) -> list[int]:
        """Return the seats that would go on if the heat ended now, best first."""
        return [seat for seat in self.ranking() if self.entries[seat].is_in][: _places_on(len(self.entries), advance)]


@dataclass
class Bracket:
    """A tournament's stages so far, each a list of heats. One with a single heat is the final."""

    seats: int
    chips: int
    rounds: int
    advance: int
    stages: list[list[Heat]] = field(default_factory=list)

    def draw(self, names: Sequence[str], random: Random) -> None:
        """Add a stage, with these players at random in the fewest heats that hold them."""
        drawn, count = random.sample(names, len(names)), math.ceil(len(names) / self.seats)
        entries = [Entry(name, self.chips, self.chips) for name in drawn]
        self.stages.append([Heat(tuple(entries[number::count])) for number in range(count)])

    def is_over(self, heat: Heat) -> bool:
        """Tell whether a heat has played its rounds, or has nobody left."""
        return heat.played >= self.rounds or not heat.seats_in()

    def going_on(self) -> list[str]:
        """Return who would play the next stage if this one ended now. With fewer than two, there is none."""
        heats = self.stages[-1] if len(self.stages[-1]) > 1 else []
        return [heat.entries[seat].name for heat in heats for seat in heat.going_on(self.advance)]

    def stages_needed(self, players: int) -> int:
        """Return how many stages so many players take, if as many go on as may."""
        count = math.ceil(players / self.seats)
        sizes = [len(range(number, players, count)) for number in range(count)]
        return 1 + (self.stages_needed(sum(_places_on(size, self.advance) for size in sizes)) if count > 1 else 0)

    def stages_in_all(self) -> int:
        """Return how many stages there will have been, as far as can be told."""
        return len(self.stages) - 1 + self.stages_needed(sum(len(heat.entries) for heat in self.stages[-1]))

    def places(self) -> list[tuple[Entry, bool]]:
        """Return each player's last entry, from first place to last, and whether they are out."""
        going_on, placed = self.going_on(), dict[str, tuple[Entry, bool]]()
        for stage in reversed(self.stages):
            order = sorted(
                (rank, -heat.entries[seat].chips, seat, number)  # The seat and the heat are the order of the draw.
                for number, heat in enumerate(stage)
                for rank, seat in enumerate(heat.ranking())
            )
            entries = [stage[number].entries[seat] for _, _, seat, number in order]
            # One who alone goes on has reached a later stage than the rest, although it is never played.
            for entry in sorted(entries, key=lambda entry: going_on != [entry.name]):
                placed.setdefault(entry.name, (entry, stage is not self.stages[-1] or not entry.is_in))
        return list(placed.values())


def _places_on(size: int, advance: int) -> int:
    return min(advance, max(1, size - 1))
