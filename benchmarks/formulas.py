"""Formula checks against sympy's parse_expr with simplify, on the same pairs, in one run.

Each side starts from the two texts with its caches cleared, and is timed by its least CPU time.
Also reported: the time to make one student's variants and mark their answers.
"""

import time
from statistics import median

import sympy
from sympy.core.cache import clear_cache
from sympy.parsing import sympy_parser

from geomreg_edu.checks import POOL, Formula, declarations
from geomreg_edu.checks.audit import model_answers
from geomreg_edu.checks.judging import sampling
from geomreg_edu.checks.parsing.vocabulary import vocabulary

ROUNDS = 5
SYNTAX = (
    *sympy_parser.standard_transformations,
    sympy_parser.convert_xor,
    sympy_parser.implicit_multiplication,
)
LONG_SUM = " + ".join(f"1/((t^2 + {i})*(t^2 + {i + 1}))" for i in range(1, 9))

# The key, an answer, and whether they are equal for real variables.
PAIRS = [
    ("2*t", "t + t", True),
    ("(a + b)^2", "a^2 + 2a*b + b^2", True),
    ("(a + b)^2", "a^2 + b^2", False),
    ("1/(1 - R2)", "(1 - R2)^-1", True),
    ("1/(1 - R2)", "1 + R2/(1 - R2)", True),
    ("1/(1 - R2)", "1/(1 + R2)", False),
    ("1 - (1 - R2)*(n - 1)/(n - p)", "(R2*(n - 1) - (p - 1))/(n - p)", True),
    ("1 - (1 - R2)*(n - 1)/(n - p)", "1 - (1 - R2)*(n - 1)/(n - p - 1)", False),
    ("sqrt(1 + 2*eps^2)/(1 + eps^2)", "sqrt(1 - eps^4/(1 + eps^2)^2)", True),
    ("sqrt(1 + 2*eps^2)/(1 + eps^2)", "sqrt(((1 + eps^2)^2 - eps^4))/(eps^2 + 1)", True),
    ("sqrt(1 + 2*eps^2)/(1 + eps^2)", "(1 + 2eps^2)/(1 + eps^2)", False),
    ("1/sin(t)^2", "1/(1 - cos(t)^2)", True),
    ("1/sin(t)^2", "1 + 1/tan(t)^2", True),
    ("1/sin(t)^2", "1/cos(t)^2", False),
    ("1 - abs(sin(t))", "1 - sqrt(1 - cos(t)^2)", True),
    ("1 - abs(sin(t))", "1 - sin(t)", False),
    ("d^2/(d^2 + t^2)", "1 - t^2/(d^2 + t^2)", True),
    ("(a - c*b)/(1 - c^2)", "((a + b)/(1 + c) + (a - b)/(1 - c))/2", True),
    ("1 - 3*c^2 + 2*c^3", "(1 - c)^2*(1 + 2c)", True),
    ("exp(a)*exp(b)", "exp(a*b)", False),
    ("8/((t^2 + 1)*(t^2 + 9))", LONG_SUM, True),
]


def ours(key, answer):
    vocabulary.cache_clear()
    sampling.sample_point.cache_clear()
    return Formula(key).check(answer).status == "correct"


def with_sympy(key, answer):
    clear_cache()
    symbols = {name: sympy.Symbol(name, real=True) for name in ["R2", "eps", *"abcdnpt"]}
    wanted = sympy_parser.parse_expr(key, symbols, SYNTAX)
    given = sympy_parser.parse_expr(answer, symbols, SYNTAX)
    return sympy.simplify(wanted - given) == 0


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def formulas():
    times = {ours: [], with_sympy: []}
    right = {ours: 0, with_sympy: 0}
    for key, answer, equal in PAIRS:
        runs = [{side: timed(side, key, answer) for side in times} for _ in range(ROUNDS)]
        for side in times:
            times[side].append(min(run[side][0] for run in runs))
            _, found_equal = runs[0][side]
            if found_equal == equal:
                right[side] += 1
    for side, seconds in times.items():
        each = 1000 * sum(seconds) / len(PAIRS)
        print(f"{side.__name__:11} {each:7.2f} ms a check, {right[side]} of {len(PAIRS)} right")
    ratios = [theirs / own for own, theirs in zip(*times.values(), strict=True)]
    total = sum(times[with_sympy]) / sum(times[ours])
    print(f"ratio: {total:.0f}x in all, {median(ratios):.0f}x median, {min(ratios):.1f}x least")


def marking():
    def make(declaration):
        return [declaration.exercise(variant) for variant in range(POOL)]

    def mark(made, answers):
        return [(one.fingerprint, one.mark(own)) for one, own in zip(made, answers, strict=True)]

    costs = {}
    for declaration in declarations():
        making, made = timed(make, declaration)
        answers = [model_answers(one) for one in made]
        marking, _ = timed(mark, made, answers)
        costs[declaration.id] = 1000 * (making + marking) / POOL
    mean = sum(costs.values()) / len(costs)
    slowest = max(costs, key=costs.get)
    print(f"a new variant, made and marked: {8 * mean:.1f} ms for 8 exercises, of {len(costs)}")
    print(f"slowest: {slowest}, {costs[slowest]:.1f} ms")


if __name__ == "__main__":
    formulas()
    marking()
