"""Packs docs/ into the wheel, for Help. pyproject.toml cannot add to the packages it finds."""

from setuptools import find_namespace_packages, setup

MANUAL = "rocviewer.resources.manual"

setup(
    packages=[*find_namespace_packages(include=["rocviewer*"], exclude=["*.__pycache__"]), MANUAL],
    package_dir={MANUAL: "docs"},
)
