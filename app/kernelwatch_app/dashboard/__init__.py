"""What a browser loads: the built front end."""

from kernelwatch_app.dashboard.site import BUILT_FOLDER, Site
