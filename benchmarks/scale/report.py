"""Figures, printed as they come, each beside its target."""


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def figure(name: str, value: str, target: str = "", met: bool | None = None) -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"  {name:50}{value:>30}   {target:18}{verdict}".rstrip(), flush=True)


def ratio(name: str, times: float, least: float) -> None:
    figure(name, f"{times:.1f}x", f"{least}x or more", times >= least)


def memory(name: str, peak_mb: float) -> None:
    figure(name, f"{peak_mb:.0f} MB", "under 300 MB", peak_mb < 300)
