"""Game time: 60 whole ticks a second, and no floats."""

TICKS_PER_SECOND = 60
MILLITICKS = 1000
"""To a tick. A millisecond is exactly 60 of them."""


def milliticks(ms: float) -> int:
    """Return a time in thousandths of a tick. One within 1 ms of whole ticks is that many ticks."""
    exact = round(ms * TICKS_PER_SECOND)
    whole = round(exact / MILLITICKS) * MILLITICKS
    return whole if abs(exact - whole) <= TICKS_PER_SECOND else exact


def ticks(ms: float) -> int:
    """Return the number of ticks by which a time has passed."""
    return -(-milliticks(ms) // MILLITICKS)


def clock(ticks: int, decimals: int = 0) -> str:
    """Return ticks as `m:ss`, or `h:mm:ss`, with that many decimals of a second."""
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    text = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{text}.{rest * 10**decimals // TICKS_PER_SECOND:0{decimals}}" if decimals else text
