"""Exercises whose right answers a test can work out by itself."""

from geomreg_edu.checks import Function, Mistake, Number, Problem, declare


@declare("add", "Adding")
def add(draw):
    a, b = draw.integer(50_000, 59_999, book=51_234), draw.integer(1_000, 9_999, book=4_321)
    slip = Mistake("doubled-first", 2 * a, "That is twice the first. The sum is <<a + b>>.")
    return Problem(
        locals(),
        statement=r"Let $a = <<a>>$ and $b = <<b>>$.",
        parts={
            "total": Number(a + b, "What is $a + b$?", mistakes=[slip]),
            "gap": Number(a - b, r"What is $\frac{2a - 2b}{2}$?"),
        },
        hints=["Count."],
        solution="The secret working gives $<<a + b>>$.",
    )


@declare("times", "Multiplying")
def times(draw):
    n = draw.integer(1_000, 9_999, book=1_111)
    return Problem(
        locals(),
        statement="Let $n = <<n>>$.",
        parts={"product": Number(77 * n, "What is $77n$?")},
        hints=["Count."],
        solution="It is $<<77 * n>>$.",
    )


def twice(x):
    return x + x


@declare("double", "Doubling")
def double(draw):
    part = Function(twice, "Write `twice(x)`.", inputs=lambda random, size: 31_337 + size)
    return Problem(
        locals(), statement="Double it.", parts={"twice": part}, hints=["Add."], solution="Add."
    )
