"""Animations and captions."""

from components import Caption, Effect, LevelReached
from ecs_tetris import Phase, System, Tick, single

from .components import Hero
from .events import BonusEarned, Caught, Crushed, EggHatched


class RenderEffects(System):
    """Starts the sparks and captions that play over the running game."""

    phase = Phase.RENDER
    reads = (Crushed, EggHatched, Caught, BonusEarned, LevelReached)
    reactive = True

    def process(self, tick: Tick) -> None:
        view = tick.view
        for event in self.read():
            match event:
                case Crushed(kind, spot):
                    view.effects.append(Effect("flash", (spot,)))
                    view.effects.append(Effect("burst", (spot,), view.kinds[kind].colour, life=30))
                case EggHatched(spot):
                    view.effects.append(Effect("burst", (spot,), life=24))
                case Caught(spot):
                    view.effects.append(Effect("burst", (spot,), "cyan", life=40))
                    view.effects.append(Effect("shake", life=12))
                    if lives := single(Hero).lives:
                        left = f"{lives} lives left" if lives > 1 else "Last life"
                        view.announce("beast", Caption(left, "red", large=True, life=70))
                case BonusEarned(for_level, for_time):
                    cleared = Caption(f"Cleared +{for_level}", "green", large=True, life=120)
                    quick = [Caption(f"Under par +{for_time}", "yellow", life=120)]
                    view.announce("beast", cleared, *(quick if for_time else ()))
                case LevelReached(level):
                    view.announce("beast", Caption(f"Level {level}", "cyan", large=True, life=60))
