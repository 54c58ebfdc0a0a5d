"""HTTP only: a file for each noun of the URL. The work is done in the features."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import APIRouter


def all_routers() -> list[APIRouter]:
    """The `router` of each file in this folder."""
    nouns = [module.name for module in iter_modules(__path__) if not module.ispkg]
    return [import_module(f"{__name__}.{noun}").router for noun in nouns]
