"""The one form in which every benchmark prints a figure."""


def report(
    label: str,
    value: float,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
    detail: str = "",
) -> None:
    """Print a figure, and whether it meets its target."""
    bounds = {"at least": at_least, "at most": at_most}
    limits = [f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None]
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    verdict = f"{'met' if met else 'MISSED'}: {', '.join(limits)}" if limits else ""
    print(f"{label:<58} {value:>9.4g}  {verdict:<22} {detail}".rstrip(), flush=True)
