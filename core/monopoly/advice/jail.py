"""Whether to leave jail at once."""

from dataclasses import dataclass

from ..games.game import Game
from ..games.series import Overruled, Trial, Variant
from ..games.tally import Estimate


@dataclass(frozen=True)
class JailChoice:
    pay: Estimate
    stay: Estimate
    lead: Estimate  # of paying over staying

    @property
    def best(self) -> str:
        return "pay" if self.lead.mean > 0 else "stay"


def jail_choice(trial: Trial, seat: int) -> JailChoice | None:
    if not trial.position.players[seat].in_jail:
        return None
    pay, stay = (t.won(seat) for t in trial.play(_Decided(seat, True), _Decided(seat, False)))
    return JailChoice(Estimate.of(pay), Estimate.of(stay), Estimate.of(pay - stay))


class _Decided(Variant, frozen=True):
    """Pay or use a card now, or else try for doubles as long as the rules allow."""

    seat: int
    pays: bool

    def begin(self, game: Game) -> None:
        _Prisoner(game, game.bank.players[self.seat]).pays = self.pays


class _Prisoner(Overruled):
    pays = False
    _tries = -1

    def pays_fine(self) -> bool:
        tries, self._tries = self._tries, self.player.phase.tries
        if self._tries <= tries:  # this is a later stay
            self.step_down()
            return self.agent.pays_fine()
        return self.pays
