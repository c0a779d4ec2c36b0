"""Count the right digits on NIST's certified regressions (Statistical Reference Datasets).

    python benchmarks/nist.py FOLDER

FOLDER holds certified.json and one CSV file for each set, with y in the first column.
The exit status is 1 if a target is missed.
"""

import argparse
import json
import math
import warnings
from decimal import Decimal
from pathlib import Path

import numpy as np
import statsmodels.api as sm

import geomreg_edu as gr

# Right digits in (coefficients, standard errors). Rounding Filip's powers to floats costs the rest.
TARGET = (13, 11)
FILIP_TARGET = (7.5, 6.5)


def error(value, truth):
    """Relative, or absolute where the truth is 0."""
    if not math.isfinite(value):
        return 1
    difference = abs(Decimal(value) - truth)
    return difference / abs(truth) if truth else difference


def digits(values, certified):
    """The fewest right digits among `values`, up to the 15 that are certified."""
    errors = [error(value, Decimal(truth)) for value, truth in zip(values, certified, strict=True)]
    return max(0.0, -math.log10(max(*errors, 1e-15)))


def load(path, facts):
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    X, y = table[:, 1:], table[:, 0]
    if facts["model"] == "polynomial":
        X = X ** np.arange(1, facts["degree"] + 1)
    return X, y


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    print("| Set | coef | stderr | R² | statsmodels coef | statsmodels stderr | Target |")
    print("|---|---|---|---|---|---|---|")
    all_met = True
    for name, facts in json.loads((folder / "certified.json").read_text()).items():
        X, y = load(folder / f"{name}.csv", facts)
        ours = gr.fit(X, y, intercept=facts["intercept"])
        with warnings.catch_warnings(action="ignore"):
            peer = sm.OLS(y, sm.add_constant(X) if facts["intercept"] else X).fit()
        scores = [
            digits(ours.coef, facts["beta"]),
            digits(ours.stderr, facts["se"]),
            digits([ours.r2], [facts["r_squared"]]),
            digits(peer.params, facts["beta"]),
            digits(peer.bse, facts["se"]),
        ]
        coef_target, stderr_target = FILIP_TARGET if name == "filip" else TARGET
        met = scores[0] >= coef_target and scores[1] >= stderr_target
        all_met &= met
        cells = [name, *(f"{score:.1f}" for score in scores), "met" if met else "MISSED"]
        print(f"| {' | '.join(cells)} |")
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
