"""A diagnosis in plain words."""

import math
from typing import TYPE_CHECKING

from geomreg_edu.geometry.regression import COEFFICIENT_HEADINGS
from geomreg_edu.report.views.blocks import Block, Display, Rows, Section
from geomreg_edu.text import counted, listed, quoted

if TYPE_CHECKING:
    from geomreg_edu.report.diagnosis import Diagnosis

MOST_SHOWN = 8
# A column is nearly dependent from this VIF on, where the others explain 80% of it.
NEAR_VIF = 5
# Belsley's rule of thumb: a high index that carries half the variance of two or more columns.
HIGH_INDEX, LARGE_SHARE = 30, 0.5


def write_sections(d: "Diagnosis") -> dict[str, Section]:
    """The report, in the order of reading."""
    return {
        "reading": Section("What was read", _reading(d)),
        "dependence": Section("Which columns depend on which", _dependence(d)),
        "inflation": Section("How much it matters", _inflation(d)),
        "fit": Section("The fit", _fit(d)),
        "conditioning": Section("All the columns together", [_volume(d), *_conditioning(d)]),
        "leverage": Section("Rows of high leverage", _leverage(d)),
    }


def _reading(d: "Diagnosis") -> list[Block]:
    model, items = d.model, list(d.model.notes)
    if len(model.dropped):
        where = listed([f"{count:,} in {quoted(name)}" for name, count in model.missing.items()])
        count, rows = len(model.dropped), listed(model.dropped.tolist())
        items.append(
            f"Dropped {counted(count, 'row')} for missing values ({where}): "
            f"{'row' if count == 1 else 'rows'} {rows}."
        )
    for name, (baseline, *others) in model.categories.items():
        levels = listed([quoted(level) for level in others])
        items.append(f"{quoted(name)} is a category, comparing {levels} with {quoted(baseline)}.")
    items += [f"Left out {quoted(name)}: {why}." for name, why in model.left_out.items()]
    opening = (
        f"The model fits {quoted(d.response)} to {counted(len(d.predictors), 'predictor')} and an "
        f"intercept, in {counted(d.n, 'complete row')}."
    )
    return [opening, items] if items else [opening]


def _dependence(d: "Diagnosis") -> list[Block]:
    if d.is_wide:
        return [
            f"There are {d.n} rows for {len(d.coef)} coefficients, so the columns would be "
            "dependent whatever their values. Choose fewer predictors, or collect more rows."
        ]
    exact = [relation for relation in d.relations if relation.exact]
    near = [relation for relation in d.relations if not relation.exact]
    blocks: list[Block] = []
    if exact:
        blocks += ["Exactly, in every row:", *(Display(each) for each in exact[:MOST_SHOWN])]
        if len(exact) > MOST_SHOWN:
            blocks.append(f"There are {len(exact) - MOST_SHOWN} more, which the JSON lists.")
        blocks.append(
            "The data cannot separate the coefficients of these columns. The fitted values are "
            f"unharmed, and stay the same if you drop {counted(len(d.coef) - d.rank, 'column')} "
            "that the rest reproduce."
        )
    if near:
        blocks.append("Nearly, with the share of the left side's variation that is explained:")
        blocks += [Display(f"{each}  ({_percent(each.r2)})") for each in near]
    share = 1 - 1 / NEAR_VIF
    return blocks or [f"None: the other predictors explain less than {share:.0%} of each column."]


def _inflation(d: "Diagnosis") -> list[Block]:
    sizes = {name: len(group) for name, group in d.model.groups.items()}
    factors = {name: vif ** (0.5 / sizes[name]) for name, vif in d.vif.items()}
    rows = [
        [name + " *" * (sizes[name] > 1), _number(d.vif[name]), _number(factors[name])]
        for name in sorted(factors, key=lambda name: -round(factors[name], 9))
    ]
    blocks: list[Block] = [Rows(["predictor", "VIF", "std. error ×"], rows)]
    legend = "The last column compares each standard error with that of an uncorrelated predictor."
    if max(sizes.values()) > 1:
        legend += " A star marks a category's generalised VIF, and a typical factor for its levels."
    blocks.append(legend)

    pairs = zip(d.names, d.fit.p_values[1:], strict=True)
    inflated = {name: p for name, p in pairs if NEAR_VIF <= d.vif.get(name, 0) < math.inf}
    if clear := [quoted(name) for name, p in inflated.items() if p < 0.05]:
        blocks.append(
            f"Despite a VIF above {NEAR_VIF}, clearly not zero (p < 0.05): {listed(clear)}."
        )
    if unclear := [quoted(name) for name, p in inflated.items() if p >= 0.05]:
        blocks.append(
            f"With a VIF above {NEAR_VIF}, and of uncertain sign: {listed(unclear)}. That does "
            "not show that there is no effect: other columns can stand in."
        )
    if inflated:
        blocks.append("Predictions are unharmed for new rows that keep to the relations above.")
    return blocks


def _fit(d: "Diagnosis") -> list[Block]:
    rows, units = d.fit.table_rows(), d.model.units
    headings = ["column", *COEFFICIENT_HEADINGS]
    if d.response in units:
        headings[1] += f" ({units[d.response]})"
    for row, (name, coef) in zip(rows, d.coef.items(), strict=True):
        label = f"{name} (per {units[name]})" if name in units else name
        row[:2] = label, "undetermined" if math.isnan(coef) else row[1]
    notes = d.fit.overall_notes()
    if d.fit.sse == 0 and d.rank < d.n:
        notes.append("The fit is exact. Was the response worked out from these columns?")
    return [Rows(headings, rows), notes]


def _volume(d: "Diagnosis") -> str:
    if len(d.names) == 1:
        return "The GMI of a single column is 0."
    if d.noise is None or math.isinf(d.log_polar_sine):
        return (
            f"The GMI is 1, as the columns are dependent. Pure noise would give {d.noise_gmi:.3g}."
        )
    excess = (d.noise.mean_log_psin - d.log_polar_sine) / d.noise.sd_log_psin
    verdict = "more collinear than" if excess > 4 else "not clearly more collinear than"
    text = (
        f"The GMI of the centred columns is {d.gmi:.3f}. Pure noise of the same shape, {d.n:,} by "
        f"{len(d.names)}, would give about {d.noise_gmi:.2g}. These columns are {verdict} noise."
    )
    if d.gmi > 0.999:
        text += (
            f" The log polar sine is {d.log_polar_sine:.3g}, against {d.noise.mean_log_psin:.2g}."
        )
    if len(d.names) > len(d.predictors):
        text += " The levels of one category exclude each other, which itself raises the GMI."
    return text


def _conditioning(d: "Diagnosis") -> list[Block]:
    indices = d.condition_indices
    count = min(max(int((indices > 10).sum()), 1), MOST_SHOWN)
    rows = []
    for k in range(len(indices) - 1, len(indices) - 1 - count, -1):
        shares = sorted(((s[k], name) for name, s in d.variance_shares.items()), reverse=True)
        large = [f"{name} {share:.0%}" for share, name in shares if share >= 0.3]
        rows.append([_number(indices[k], 1), listed(large) or "none"])
    text = (
        "Belsley's largest condition indices follow, for uncentred columns of length 1. An index "
        f"above {HIGH_INDEX} that carries over {LARGE_SHARE:.0%} of the variance of two or more "
        "coefficients marks a near dependence among them. One with the intercept may only mean "
        "that a column lies far from zero."
    )
    if d.rank < len(d.coef):
        text += " Redundant columns, whose index is infinite, are set aside."
    return [text, Rows(["index", "variance shares of 30% or more"], rows, words=(1,))]


def _leverage(d: "Diagnosis") -> list[Block]:
    if d.rank == d.n:
        return ["Every row has leverage 1: the fit passes through them all."]
    if not d.high_leverage:
        return [f"No row has more than twice the mean leverage, which is {d.rank / d.n:.2g}."]
    rows = [
        [f"{far.row} {far.label[:28]}".strip(), f"{far.leverage:.3g}", cook, far.column]
        for far in d.high_leverage[:5]
        for cook in ["-" if math.isnan(far.cooks_distance) else f"{far.cooks_distance:.2g}"]
    ]
    return [
        f"The mean leverage is {d.rank / d.n:.2g}. It is high in "
        f"{counted(d.high_leverage_count, 'row')}, and highest here:",
        Rows(["row", "leverage", "Cook's D", "most extreme in"], rows, words=(0, 3)),
        "Such rows have unusual predictors: check them for slips. A Cook's distance near 1 or "
        "above means that the row also moves the fit a long way.",
    ]


def _number(value: float, decimals: int = 2) -> str:
    if math.isinf(value):
        return "infinite"
    return f"{value:.{decimals}f}" if value < 1e6 else f"{value:.2g}"


def _percent(share: float) -> str:
    return "over 99.99%" if share > 0.9999 else f"{share:.{2 if share > 0.99 else 0}%}"
