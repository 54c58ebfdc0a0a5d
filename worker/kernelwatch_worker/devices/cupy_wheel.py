"""The pip extra whose CuPy build fits this host. Run as a module, it prints the name."""

from pathlib import Path

from kernelwatch_worker.devices import jetson, nvml
from kernelwatch_worker.devices.sysfs import ROOT

# CUDA 13 cannot compile for anything older than Turing, though its driver runs those cards.
_OLDEST_SM_OF_CUDA_13 = 75


def fitting_extra(root: Path = ROOT) -> str | None:
    if cuda := jetson.cuda_version(root):
        # JetPack brings its own CUDA libraries; those on PyPI are for servers.
        return {"10": "jetpack4", "11": "jetpack5", "12": "jetpack6", "13": "jetpack7"}[cuda[:2]]
    cuda = nvml.cuda_version()
    if cuda is None:
        return None
    major = int(cuda.partition(".")[0])
    if major >= 13 and all((gpu.sm or 999) >= _OLDEST_SM_OF_CUDA_13 for gpu in nvml.devices()):
        return "cuda13"
    return "cuda12" if major >= 12 else "cuda11" if major == 11 else "cuda102"


def install_command() -> str:
    return f"pip install '.[{fitting_extra() or 'cuda13'}]' (in Kernelwatch's source folder)"


if __name__ == "__main__":
    print(fitting_extra() or "")
