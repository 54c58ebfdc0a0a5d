"""What a compiler made of a unit."""

from pydantic import BaseModel, ConfigDict

from kernelwatch_worker.compiling.ptx import (
    Parameter,
    clusters_by_entry,
    constant_sizes,
    parameters_by_entry,
)


class Entry(BaseModel):
    symbol: str
    parameters: list[Parameter]
    cluster: tuple[int, int, int] = (1, 1, 1)
    """What each dimension of its grid must be a multiple of."""


class Binary(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    image: bytes
    compiler: str
    flags: list[str]
    seconds: float = 0.0
    entries: dict[str, Entry] = {}
    """By the name that the manifest gives."""
    constants: dict[str, int] = {}
    """The size in bytes of each `__constant__` and `__device__` variable."""

    def described_by(self, ptx: str, symbols: dict[str, str]) -> "Binary":
        parameters, clusters = parameters_by_entry(ptx), clusters_by_entry(ptx)
        self.constants = constant_sizes(ptx)
        self.entries = {
            name: Entry(
                symbol=symbol,
                parameters=parameters[symbol],
                cluster=clusters.get(symbol, (1, 1, 1)),
            )
            for name, symbol in symbols.items()
            if symbol in parameters
        }
        return self


class CompilerError(Exception):
    """Holds the compiler's own output."""
