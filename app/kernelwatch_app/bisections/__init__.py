"""Finds the commit behind a regression in a followed repository, unasked."""

from kernelwatch_app.bisections.passes import BISECTING
from kernelwatch_app.bisections.replies import Bisection, list_bisections
