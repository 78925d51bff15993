"""What pyproject.toml cannot say: the two extensions and the compiled translations."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

# An sdist carries the generated C, so that a distribution needs no recent Cython.
FROM_SDIST = Path("PKG-INFO").exists()
MODULES = {
    "rasterizer": "pomelo_assistant.avatar._rasterizer",
    "normalizer": "pomelo_assistant.text._normalizer",
}
FLAGS = [
    "-O3",
    # These two let loops with a square root or a comparison vectorize.
    "-fno-math-errno",
    "-fno-trapping-math",
    # A call outside the stable ABI would otherwise fail only at import.
    "-Werror=implicit-function-declaration",
    *("-include", "cython_ext/lean_start.h"),
    "-Wno-unused-function",  # Cython leaves some behind
]


def extensions() -> list[Extension]:
    found = [
        Extension(
            module,
            [f"cython_ext/{source}.{'c' if FROM_SDIST else 'pyx'}"],
            py_limited_api=True,
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            depends=["cython_ext/lean_start.h"],
            extra_compile_args=FLAGS,
        )
        for source, module in MODULES.items()
    ]
    if FROM_SDIST:
        return found
    from Cython.Build import cythonize

    return cythonize(found, language_level=3)


class BuildWithTranslations(build_py):
    """Joins each language's .po files into the one catalog that gettext reads."""

    def run(self) -> None:
        for language in Path("pomelo_assistant/locale").iterdir():
            catalog = Catalog(language.name, fuzzy=False)
            for part in sorted(language.glob("*.po")):
                with part.open("rb") as file:
                    for message in read_po(file):
                        if message.id:
                            catalog[message.id] = message
            (language / "LC_MESSAGES").mkdir(exist_ok=True)
            with (language / "LC_MESSAGES/pomelo-assistant.mo").open("wb") as file:
                write_mo(file, catalog)
        super().run()


setup(
    ext_modules=extensions(),
    cmdclass={"build_py": BuildWithTranslations},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
