"""Time `fit`, `vif` and the import against statsmodels and numpy, and measure extra memory.

    python benchmarks/fit.py [--quick]

statsmodels is handed its design with the ones column already in place, and is asked only for
coefficients, standard errors and leverage. The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tracemalloc
import warnings

import numpy as np
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor
from timing import best_times, duration

import geomreg_edu as gr

# (rows, columns): the least speed-up for (fit, vif).
TARGETS = {
    (20, 3): (1, 1),
    (506, 13): (1, 50),
    (1000, 50): (2, 200),
    (100_000, 50): (2, 200),
    (1_000_000, 20): (2, 200),
}
# From this many entries the peer's VIF is timed on one column and multiplied by their number:
# it does the same work for each.
LARGE = 1_000_000


def make_data(n, p, kind):
    """Correlated columns share one factor (r = 0.99), and have small true coefficients."""
    rng = np.random.default_rng(n + p)
    X = rng.standard_normal((n, p))
    beta = rng.standard_normal(p)
    if kind != "independent":
        X = 0.1 * X + rng.standard_normal((n, 1))
        beta *= 10.0 ** rng.uniform(-4, 0, p)
    y = X @ beta + rng.standard_normal(n)
    if kind == "correlated, mixed units":
        X = (X + rng.choice([0, 100], p)) * 10.0 ** rng.uniform(-2, 2, p)
    return X, y


def our_fit(X, y):
    result = gr.fit(X, y)
    return result.coef, result.stderr, result.leverage


def peer_fit(design, y):
    result = sm.OLS(y, design).fit()
    return result.params, result.bse, result.get_influence().hat_matrix_diag


def peak_memory(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def verdict(met):
    return "met" if met else "MISSED"


def report(task, ours, peer, met):
    print(f"| {task} | {duration(ours)} | {duration(peer)} | {peer / ours:.2f}× | {verdict(met)} |")
    return met


def compare(n, p, kind):
    X, y = make_data(n, p, kind)
    design = sm.add_constant(X)
    is_large = X.size >= LARGE
    columns = [1] if is_large else range(1, p + 1)
    jobs = {
        "fit": lambda: our_fit(X, y),
        "peer fit": lambda: peer_fit(design, y),
        "vif": lambda: gr.vif(X),
        "peer vif": lambda: [variance_inflation_factor(design, j) for j in columns],
    }
    for ours, peer in zip(jobs["fit"](), jobs["peer fit"](), strict=True):
        np.testing.assert_allclose(ours, peer, rtol=1e-4)
    np.testing.assert_allclose(jobs["vif"]()[: len(columns)], jobs["peer vif"](), rtol=1e-6)

    times = best_times(jobs, seconds=2)
    times["peer vif"] *= p / len(columns)
    results = []
    for task, target in zip(("fit", "vif"), TARGETS[n, p], strict=True):
        ours, peer = times[task], times[f"peer {task}"]
        label = f"{task}, {n:,} × {p}, {kind} (target {target}×)"
        results.append(report(label, ours, peer, peer >= target * ours))
    if is_large:
        copies = max(peak_memory(jobs["fit"]), peak_memory(jobs["vif"])) / X.nbytes
        met = copies < 1
        results.append(met)
        label = "extra memory, in copies of X (target under 1)"
        print(f"| {label} | {copies:.2f} | | | {verdict(met)} |")
    return all(results)


def import_time(module, bytecode_folder):
    """Timed inside a new process, so that Python's own start does not flatter the ratio."""
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    # pip compiles what it installs, but not a clone. Here both are read from bytecode.
    environment = {"PYTHONPYCACHEPREFIX": bytecode_folder, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", code]
    return float(subprocess.check_output(command, env=os.environ | environment))


def compare_imports():
    with tempfile.TemporaryDirectory() as folder:
        modules = ["geomreg_edu", "numpy"]
        times = [[import_time(module, folder) for module in modules] for _ in range(15)]
    ours, peer = np.min(times, axis=0)
    return report("import, against numpy (target 0.67×)", ours, peer, ours <= 1.5 * peer)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="skip the two largest sizes")
    quick = parser.parse_args().quick
    warnings.filterwarnings("ignore", module="statsmodels")
    print("| Task | geomreg_edu | Peer | Speed-up | Target |\n|---|---|---|---|---|")
    results = [
        compare(n, p, kind)
        for n, p in TARGETS
        if n * p < LARGE or not quick
        for kind in ("independent", "correlated", "correlated, mixed units")
    ]
    return 0 if all([*results, compare_imports()]) else 1


if __name__ == "__main__":
    raise SystemExit(main())
