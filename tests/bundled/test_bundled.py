import pytest

from studio import api
from studio.foundation.paths import EXAMPLES, TEMPLATES
from tests.bundled import BUILDERS
from tests.bundled.comparing import without_ids


def test_each_bundled_project_has_a_builder():
    assert {*EXAMPLES.glob("*.smooth"), *TEMPLATES.glob("*.smooth")} == set(BUILDERS)


@pytest.mark.parametrize("path", BUILDERS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_bundled_project_is_what_its_builder_gives(path):
    assert without_ids(api.load(path)) == without_ids(BUILDERS[path]())
