"""Compiling in this process with NVRTC.

CuPy's own compile call adds -ftz=true, which changes results, so its raw bindings are used.
"""

from pathlib import Path
from typing import Any

from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.flags import nvrtc_takes
from kernelwatch_worker.compiling.binary import Binary, CompilerError
from kernelwatch_worker.compiling.entry_names import address_of
from kernelwatch_worker.compiling.stand_in_headers import STAND_IN_HEADERS
from kernelwatch_worker.compiling.toolkit import flags_for, header_folders, target_of


def nvrtc_version() -> tuple[int, ...] | None:
    try:
        return tuple(_bindings().getVersion())
    except Exception:  # What a missing library raises differs between CuPy's versions.
        return None


def compile_with_nvrtc(unit: Unit, sm: int, folder: Path) -> Binary:
    """`folder` holds the unit's sources."""
    nvrtc, version = _bindings(), nvrtc_version() or ()
    target, gives_cubin = _target(nvrtc, sm, version)
    flags = [
        f"-arch={target}",
        *flags_for(version, unit.options.std, filter(nvrtc_takes, unit.options.flags)),
        *(f"-D{name}={text}" for name, text in unit.defines.items()),
    ]
    source = folder / unit.sources.path
    own = [source.parent, *(folder / name for name in unit.options.include_dirs)]
    includes = [f"-I{path}" for path in (*own, _stand_ins(folder), *header_folders())]
    program = nvrtc.createProgram(unit.sources.texts[unit.sources.path], str(source), [], [])
    try:
        for entry in unit.entries:
            nvrtc.addNameExpression(program, address_of(entry))
        try:
            nvrtc.compileProgram(
                program, [*flags, *["-lineinfo"] * ("-lineinfo" not in flags), *includes]
            )
        except nvrtc.NVRTCError as error:
            raise CompilerError(nvrtc.getProgramLog(program) or str(error)) from None
        ptx = nvrtc.getPTX(program)
        image = nvrtc.getCUBIN(program) if gives_cubin else ptx
        symbols = {
            entry: nvrtc.getLoweredName(program, address_of(entry)) for entry in unit.entries
        }
    finally:
        nvrtc.destroyProgram(program)
    binary = Binary(image=image, compiler=f"nvrtc {'.'.join(map(str, version))}", flags=flags)
    return binary.described_by(ptx.decode(errors="replace"), symbols)


def _bindings() -> Any:
    from cupy_backends.cuda.libs import nvrtc

    return nvrtc


def _target(nvrtc: Any, sm: int, version: tuple[int, ...]) -> tuple[str, bool]:
    """An old NVRTC, or one older than the GPU, gives PTX, which the driver then compiles."""
    if version < (11, 2):
        return f"compute_{sm}", False
    newest = max(nvrtc.getSupportedArchs())
    return (f"compute_{newest}", False) if sm > newest else (f"sm_{target_of(sm, version)}", True)


def _stand_ins(folder: Path) -> Path:
    headers = folder.with_name("stand-ins")
    headers.mkdir(exist_ok=True)
    for name, text in STAND_IN_HEADERS.items():
        (headers / name).write_text(text)
    return headers
