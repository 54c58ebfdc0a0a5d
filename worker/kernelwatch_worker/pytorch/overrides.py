"""The ways to change what PyTorch computes that replace no attribute, and cannot be put back."""

import torch

# PyTorch itself lazily registers operators under other keys, such as `Meta`.
_COMPUTING_KEYS = ("CPU", "CUDA", "Autograd", "Autocast", "Composite")


def overrides() -> set[str]:
    """Each is named for the user."""
    registered = (key.split("/") for key in getattr(torch.library, "_impls", ()))
    found = {
        f"another `aten::{parts[1]}`"
        for parts in registered
        if parts[0] == "aten" and (parts[-1] or "Composite").startswith(_COMPUTING_KEYS)
    }
    modes = [
        *torch.overrides._get_current_function_mode_stack(),
        *torch.utils._python_dispatch._get_current_dispatch_mode_stack(),
    ]
    # `torch.set_default_device` is a mode too.
    names = {type(mode).__name__ for mode in modes} - {"DeviceContext"}
    found |= {f"the mode `{name}`" for name in names}
    modules = torch.nn.modules.module
    if modules._global_forward_hooks or modules._global_forward_pre_hooks:
        found.add("a hook on every module")
    return found
