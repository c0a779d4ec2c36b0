"""`geomreg diagnose`."""

import argparse
import csv
import sys

from geomreg_edu.report import diagnose


def run(args: argparse.Namespace) -> None:
    """Print the report or its JSON, and write the page if one is asked for."""
    if args.html and args.html.exists() and args.html.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The page would overwrite {args.html}. Give a name that ends in .html.")
    found = diagnose(
        args.file,
        args.response,
        _names(args.predictors) if args.predictors else None,
        categories=_names(args.categories),
        exclude=_names(args.exclude),
        missing=args.missing or (),
        sheet=args.sheet,
        header=args.header,
        separator=args.separator,
        decimal=args.decimal,
        encoding=args.encoding,
    )
    if args.html and (copy := found.save(args.html)):
        print(f"The {args.html} that was there is kept as {copy}.", file=sys.stderr)
    text, encoding = found.to_json() if args.json else repr(found), sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(str.maketrans({"≈": "~", "·": "*", "×": "x", "²": "2"}))
    print(text, flush=True)
    if args.html:
        print(f"Wrote {args.html}", file=sys.stderr)


def _names(lists: list[str] | None) -> list[str]:
    """The names in some lists such as A,B. One that holds a comma goes in double quotes."""
    return [name for row in csv.reader(lists or (), skipinitialspace=True) for name in row if name]
