"""Testbeds: where results are comparable."""

from kernelwatch_app.testbeds.fitness import note_fitness
from kernelwatch_app.testbeds.hardware import admit_device, other_modes
from kernelwatch_app.testbeds.lookup import ensure_testbed
from kernelwatch_app.testbeds.tables import TestbedRow, UnfitCardRow
