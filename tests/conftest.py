import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def data_folder_of_the_tests(tmp_path_factory):
    """No test may touch the rooms and tables of whoever runs it."""
    os.environ["THEGAME_DATA"] = str(tmp_path_factory.mktemp("data"))


def pytest_addoption(parser):
    parser.addoption("--late", type=int, default=0, metavar="MS", help="delay the server's answers in browser tests")
