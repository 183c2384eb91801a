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
    limits = [f"at least {at_least:g}"] * (at_least is not None)
    limits += [f"at most {at_most:g}"] * (at_most is not None)
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    verdict = f"{'met' if met else 'MISSED'}: {', '.join(limits)}" if limits else ""
    print(f"{label:<58} {value:>9.4g}  {verdict:<22} {detail}".rstrip(), flush=True)
