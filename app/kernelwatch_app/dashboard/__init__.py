"""What a browser loads: the built front end, and the API reference."""

from kernelwatch_app.dashboard.site import BUILT_FOLDER, Site
