pytest_plugins = [
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.installation",
    "tests.support.servers",
    "tests.support.workers",
]
