import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def data_folder_of_the_tests(tmp_path_factory):
    """No test may touch the rooms and tables of whoever runs it."""
    os.environ["THEGAME_DATA"] = str(tmp_path_factory.mktemp("data"))


def pytest_addoption(parser):
    parser.addoption("--late", type=int, default=0, metavar="MS", help="delay the server's answers in browser tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A bare `pytest` is the quick suite. Naming a path, a mark or a keyword runs all that it names."""
    for item in items:
        if {"browser", "server"} & set(getattr(item, "fixturenames", ())) and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)
    if config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.keyword:
        config.option.markexpr = config.option.markexpr or "not slow"
