"""`geomreg diagnose`."""

import argparse
import csv
import sys

from geomreg_edu.report import diagnose

_IN_ASCII = str.maketrans({"≈": "~", "·": "*", "×": "x", "²": "2"})


def run(args: argparse.Namespace) -> None:
    """Print the report or its JSON, and write the page if one is asked for."""
    if args.html and args.html.exists() and args.html.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The page would overwrite {args.html}. Give a name that ends in .html.")
    report = diagnose(
        args.file,
        args.response,
        _items(args.predictors) if args.predictors else None,
        categories=_items(args.categories),
        exclude=_items(args.exclude),
        missing=args.missing or (),
        sheet=args.sheet,
        header=args.header,
        skip_rows=_items(args.skip_rows),
        keep_rows=_items(args.keep_rows),
        separator=args.separator,
        decimal=args.decimal,
        encoding=args.encoding,
    )
    if args.html and (copy := report.save(args.html)):
        print(f"The {args.html} that was there is kept as {copy}.", file=sys.stderr)
    text = report.to_json() if args.json else repr(report)
    if not (sys.stdout.encoding or "utf-8").lower().startswith("utf"):
        text = text.translate(_IN_ASCII)
    print(text, flush=True)
    if args.html:
        print(f"Wrote {args.html}", file=sys.stderr)


def _items(lists: list[str] | None) -> list[str]:
    """The items of some lists such as A,B. One that holds a comma goes in double quotes."""
    return [item for row in csv.reader(lists or (), skipinitialspace=True) for item in row if item]
