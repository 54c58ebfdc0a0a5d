"""Files of results that other tools wrote: reading, storing and undoing them."""

from kernelwatch_app.imports.mappings import (
    SavedMapping,
    SaveMapping,
    forget_mapping,
    list_mappings,
    save_mapping,
)
from kernelwatch_app.imports.records import Import, get_import, list_imports, undo_import
from kernelwatch_app.imports.stored_series import stored_series
from kernelwatch_app.imports.upload import Upload, preview_upload, store_upload
