"""Results as text, JSON and pictures."""


def percent(chance: float, digits: int = 1) -> str:
    """As in "12.5%". Only exactly 0 and 1 read "0%" and "100%"; their neighbours say < or >."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    step = 10 ** -(digits + 2)
    if chance < step:
        return f"<{step:.{digits}%}"
    if chance > 1 - step:
        return f">{1 - step:.{digits}%}"
    return f"{chance:.{digits}%}"
