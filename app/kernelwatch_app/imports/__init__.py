"""Uploading a file of results that another tool wrote."""

from kernelwatch_app.imports.reading import read_upload
from kernelwatch_app.imports.storing import store_batches
