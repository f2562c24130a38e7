"""The bundled examples and templates, built with the Python API."""

from studio.foundation.paths import EXAMPLES, TEMPLATES
from tests.bundled import branding, examples, promo, templates

BUILDERS = {
    folder / f"{name}.smooth": build
    for folder, module in (
        (EXAMPLES, examples),
        (EXAMPLES, promo),
        (EXAMPLES, branding),
        (TEMPLATES, templates),
    )
    for name, build in module.PROJECTS.items()
}
