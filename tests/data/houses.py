"""Writing the `houses` table as text, and checking that it was read back."""


def text_of(table, separator=",", number=str):
    def cell(value):
        text = value if isinstance(value, str) else number(value)
        return f'"{text}"' if separator in text else text

    rows = [list(table), *zip(*table.values(), strict=True)]
    return "".join(separator.join(map(cell, row)) + "\n" for row in rows)


def assert_is_houses(found, houses):
    numbers = ["wall", "roof", "height", "tilt"]
    assert found.predictors == [*numbers, "région"]
    assert found.X[:, :4].T.tolist() == [houses[name] for name in numbers]
    assert found.y.tolist() == houses["price"]
    assert found.model.categories == {"région": ["north", "south", "Île"]}
