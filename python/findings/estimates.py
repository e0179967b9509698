"""Figures with their errors."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Estimate:
    """A figure, and its standard error, which is 0 if it is exact."""

    value: float
    error: float = 0

    @classmethod
    def of_mean(cls, repeats: Iterable[float]) -> Self:
        """The mean of independent repeats of a measurement."""
        values = np.array(list(repeats))
        return cls(float(values.mean()), float(values.std(ddof=1) / np.sqrt(len(values))))

    @classmethod
    def of_share(cls, repeats: Iterable[NDArray[np.bool_]]) -> Self:
        """The share of true values in independent samples. The values within a sample may depend on each other."""
        hits, sizes = np.array([(sample.sum(), sample.size) for sample in repeats]).T
        share = hits.sum() / sizes.sum()
        return cls(float(share), cls.of_mean((hits - share * sizes) / sizes.mean()).error)

    def percent(self) -> str:
        """The figure as a percentage, with its error."""
        return f"{100 * self.value:.1f} ± {100 * self.error:.1f}%" if self.error else f"{100 * self.value:.1f}%"
