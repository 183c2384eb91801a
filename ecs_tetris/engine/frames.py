"""Carries the captions and effects of one frame over to a later one."""

from dataclasses import replace

from components import View


def aged(view: View, ticks: int) -> View:
    """The same frame, with its animations that many ticks further on."""
    captions = [item._replace(age=item.age + ticks) for item in view.captions]
    effects = [item._replace(age=item.age + ticks) for item in view.effects]
    return replace(
        view,
        captions=[item for item in captions if item.age < item.life],
        effects=[item for item in effects if item.age < item.life],
    )
