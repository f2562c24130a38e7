import re

from studio.document import storage


def without_ids(project):
    """A project's file, with its random ids numbered in their order."""
    numbers = {}
    text = storage.dumps(project).decode()
    return re.sub(r'"[0-9a-f]{12}"', lambda id: str(numbers.setdefault(id[0], len(numbers))), text)
