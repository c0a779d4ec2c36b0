"""What the GMI would be if the columns were independent Gaussian noise.

Column j + 1 then meets the span of the j before it at an angle whose squared sine follows
Beta((m - j) / 2, j / 2), independently for each j. Here m is the dimension that the columns
live in: n, or n - 1 once centred. The squared polar sine is the product of those squared sines.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from geomreg_edu.geometry.validation import require_count


class NullLaw(NamedTuple):
    """The result of `gmi_null`: exact moments, and a sampler for anything else."""

    dimension: int
    p: int
    mean_log_psin: float
    sd_log_psin: float
    mean_psin2: float
    mean_gmi: float
    mean_vif: float

    def sample(self, draws: int, *, seed: int = 42) -> np.ndarray:
        """The GMI of `draws` random designs, drawn without building them."""
        require_count(draws, "draws", 1)
        rng, log_psin = np.random.default_rng(seed), np.zeros(draws)
        for j in range(1, self.p):
            log_psin += np.log(rng.beta((self.dimension - j) / 2, j / 2, draws)) / 2
        return 0.0 - np.expm1(log_psin)


def gmi_null(n: int, p: int, *, center: bool = False) -> NullLaw:
    """The law of the GMI for p independent columns of zero-mean Gaussian noise.

    Parameters
    ----------
    n, p : int
        The numbers of rows and columns. There must be room for p independent columns.
    center : bool
        Whether the columns are centred first, as in `gmi`. `mean_vif` follows the same choice.
    """
    import mpmath

    require_count(n, "n", 1 + center)
    m = int(n) - bool(center)
    require_count(p, "p", 1, m)
    with mpmath.workdps(30):  # The differences below cancel about log10(m) digits each.
        whole, half = mpmath.mpf(m) / 2, mpmath.mpf(1) / 2
        parts = [whole - j * half for j in range(1, p)]

        def change(function: Callable[[Any], Any]) -> Any:
            return mpmath.fsum(map(function, parts)) - (p - 1) * function(whole)

        mean = change(mpmath.digamma) / 2
        variance = change(lambda a: mpmath.psi(1, a)) / 4
        log_mean_psin = change(lambda a: mpmath.loggamma(a + half) - mpmath.loggamma(a))
    return NullLaw(
        dimension=m,
        p=p,
        mean_log_psin=float(mean),
        sd_log_psin=math.sqrt(variance),
        mean_psin2=math.prod((1 - j / m for j in range(1, p)), start=1.0),
        mean_gmi=0.0 - math.expm1(log_mean_psin),
        mean_vif=1.0 if p == 1 else (m - 2) / (m - p - 1) if m > p + 1 else math.inf,
    )
