"""What every Repository must do. A new store joins by being named here."""


def pytest_generate_tests(metafunc):
    metafunc.parametrize("store_url", ["memory", "sqlite", "postgres"], indirect=True)
