"""The goals in force, which one system checks and another shows."""

from collections.abc import Sequence

from ecs_tetris.engine import Goal, Rules, SettingError, suggest
from ecs_tetris.stacking.settings import GoalSettings, LevelSettings


def targets(rules: Rules) -> Sequence[tuple[Goal, int]]:
    """Return each goal that is set, with the count that meets it. Use with `rules.derive`."""
    settings, known = rules[GoalSettings], rules.declared(Goal)
    wanted = {name: getattr(settings, name) for name in known if hasattr(settings, name)}
    for written, count in settings.others.items():
        name = written if written in known else written.lower().replace("-", "_")
        if name not in known:
            raise SettingError(f'unknown goal "{name}"; {suggest(name, known)}', "goal.others")
        wanted[name] = count
    if settings.level:
        wanted["level"] = max(settings.level, rules[LevelSettings].start)
    return () if settings.endless else [(known[name], n) for name, n in wanted.items() if n]
