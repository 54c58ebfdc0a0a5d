"""Calls as CUDA graphs, which launch all their kernels at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

_WARM_UP_CALLS = 2


def as_graphs(*calls: Callable[[], Any], warm_up: bool) -> list[Callable[[], Any]]:
    """Each result replays one call. They share memory, so they must be replayed in order.

    Warm up only for new shapes: a result that was kept in the warm-up would stay out of the graph.
    """
    if not torch.cuda.is_initialized():
        return list(calls)
    stream = torch.cuda.Stream()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for call in calls * _WARM_UP_CALLS if warm_up else ():
            call()
    pool, replays = torch.cuda.graph_pool_handle(), list[Callable[[], Any]]()
    for call in calls:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, pool=pool, stream=stream):
            replays.append(partial(_replay, graph, call()))
    return replays


def _replay(graph: Any, returned: Any) -> Any:
    graph.replay()
    return returned
