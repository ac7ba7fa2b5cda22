"""`thegame bench`: run benchmarks."""

from dataclasses import asdict
from pathlib import Path

import click

from thegame.cli.output import json_option, show, show_json, table
from thegame.engine.errors import phrase
from thegame.lab import benchmarks
from thegame.lab.benchmarks import Measurement
from thegame.language import Translator


@click.command(
    "bench",
    help=phrase("Run the named benchmarks, or all of them. Use an idle machine."),
    epilog=", ".join(benchmarks.names()),
)
@click.argument("names", nargs=-1, type=click.Choice(benchmarks.names()), metavar="[NAME]...")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="FOLDER",
    help=phrase("A checkout of another release, to measure its pages in the same run."),
)
@json_option
@click.pass_obj
def command(say: Translator, names: tuple[str, ...], baseline: Path | None, as_json: bool) -> None:
    for name in names or benchmarks.names():
        measurements = benchmarks.measure(name, baseline)
        if as_json:
            show_json({"benchmark": name, "measurements": [{**asdict(each), "met": each.met} for each in measurements]})
        else:
            rows = (
                (each.name, _amount(say, each.value, each.unit), _target(say, each), each.note) for each in measurements
            )
            show(table((name, say("Measured"), say("Target"), ""), rows))


def _amount(say: Translator, value: float, unit: str) -> str:
    digits = 0 if abs(value) >= 100 or value == int(value) else 1 if abs(value) >= 10 else 3
    return f"{say.number(value, digits)} {unit}"


def _target(say: Translator, measurement: Measurement) -> str:
    if measurement.at_most is not None:
        target = f"<= {_amount(say, measurement.at_most, measurement.unit)}"
    elif measurement.at_least is not None:
        target = f">= {_amount(say, measurement.at_least, measurement.unit)}"
    else:
        return ""
    return say("{target}: met", target=target) if measurement.met else say("{target}: MISSED", target=target)
