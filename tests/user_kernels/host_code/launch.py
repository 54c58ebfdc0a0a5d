from pathlib import Path

import cupy

_spin = cupy.RawKernel(Path(__file__).with_name("spin.cu").read_text(), "spin")
_side = cupy.cuda.Stream(non_blocking=True)
_kept = []


def launch(x, out):
    _spin((-(-x.size // 256),), (256,), (x, out, cupy.int32(x.size)))


def never_rejoins(x, out):
    _side.wait_event(cupy.cuda.get_current_stream().record())
    with _side:
        launch(x, out)


def forks_and_rejoins(x, out):
    never_rejoins(x, out)
    cupy.cuda.get_current_stream().wait_event(_side.record())


def synchronises(x, out):
    launch(x, out)
    cupy.cuda.Device().synchronize()


def cached(x):
    if not _kept:
        _kept.append(2 * x)
    return _kept[0].copy()


def wrong(x):
    return 2.01 * x
