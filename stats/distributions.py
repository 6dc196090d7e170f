"""Tail areas and critical values. SciPy is imported on use, since most pages need none."""


def t_two_sided(t: float, df: int) -> float:
    from scipy.special import stdtr

    return float(2 * stdtr(df, -abs(t)))


def t_critical(alpha: float, df: int) -> float:
    """The t that leaves `alpha` in the two tails together."""
    from scipy.special import stdtrit

    return float(-stdtrit(df, alpha / 2))


def f_upper(f: float, df_numerator: int, df_denominator: int) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(df_numerator, df_denominator, f))
