"""What the kernels that load through TMA have in common; see `tma_pipeline.cuh`."""

from dataclasses import dataclass
from functools import cached_property

from kernelwatch_kernels.gemm.plans.plan import Plan
from kernelwatch_kernels.gemm.plans.product import Operand
from kernelwatch_kernels.gemm.plans.repacking import Needs
from kernelwatch_kernels.gemm.plans.schedule import schedule_struct
from kernelwatch_kernels.gemm.plans.steps import cdiv
from kernelwatch_kernels.manifest.schema import TensorMapTable
from kernelwatch_kernels.planned import Launches

LINE_BYTES = 128
_BARRIER_BYTES_PER_STAGE = 16
_RESERVED_BYTES_PER_BLOCK = 1024
# More only delay the first stage, and let blocks that share their loads in L2 drift apart.
_MAX_STAGES = 8
_BAND_TILES = 16
# A cluster lies within one group of SMs, and the groups' sizes leave some SMs over. This is the
# share that clusters of each size can use.
_USABLE_SHARE = {1: 1, 2: 1, 3: 0.85, 4: 0.91, 8: 0.85}


@dataclass(frozen=True)
class TmaPlan(Plan):
    resident: int = 1
    """Blocks on each SM."""
    multicast: tuple[int, int] = (1, 1)
    """How many blocks down, and how many across, share their loads."""

    @property
    def cluster_size(self) -> int:
        return self.multicast[0] * self.multicast[1]

    @property
    def usable_sms(self) -> int:
        return int(self.hardware.sm_count * _USABLE_SHARE[self.cluster_size])

    @property
    def epilogue_bytes(self) -> int:
        """The shared memory that is not the ring's."""
        return 0

    @cached_property
    def b_k_major(self) -> bool:
        """As the kernel gets it, which may be after a transposition."""
        return bool(self.product.b.k_major or self.needs()[1].k_major)

    @cached_property
    def stage_bytes(self) -> int:
        # A tile of B that is not K-major is loaded in whole panels.
        whole_panels = cdiv(self.cols, self.depth) * self.depth
        return (self.rows + (self.cols if self.b_k_major else whole_panels)) * LINE_BYTES

    @cached_property
    def stages(self) -> int:
        return self.stages_beside(self.epilogue_bytes)

    def stages_beside(self, other_bytes: int) -> int:
        per_sm = self.hardware.shared_limit + _RESERVED_BYTES_PER_BLOCK
        room = per_sm // self.resident - _RESERVED_BYTES_PER_BLOCK - other_bytes
        return min(_MAX_STAGES, room // (self.stage_bytes + _BARRIER_BYTES_PER_STAGE))

    @property
    def shared_bytes(self) -> int:
        return self.epilogue_bytes + self.stages * (self.stage_bytes + _BARRIER_BYTES_PER_STAGE)

    @cached_property
    def tiles(self) -> int:
        down, across = self.multicast
        rows = cdiv(self.product.m, self.rows * down) * down
        return rows * cdiv(self.product.n, self.cols * across) * across

    @property
    def persistent_blocks(self) -> int:
        """For each split: the fewest that take no more waves than a full GPU would.

        Blocks that share an SM hide each other's start, so each of those takes one tile.
        """
        if self.splits > 1 or self.resident > 1:
            return self.tiles
        size = self.cluster_size
        if self.last_wave:
            return self.last_wave.workers * size
        clusters, at_once = self.tiles // size, max(1, self.usable_sms // size)
        return cdiv(clusters, cdiv(clusters, at_once)) * size

    def needs(self) -> tuple[Needs, Needs]:
        aligned = Needs(alignment=16 // self.product.dtype.size)
        return aligned, aligned

    @property
    def schedule_struct(self) -> str:
        product, (down, across) = self.product, self.multicast
        return schedule_struct(
            cdiv(product.m, self.rows * down),
            cdiv(product.n, self.cols * across),
            _BAND_TILES // down,
            self.persistent_blocks // (down * across),
            cdiv(product.k, self.depth),
            self.splits,
        )

    def map_operands(self, launches: Launches, a: Operand, b: Operand) -> list[str]:
        down, across = self.multicast
        maps, tf32 = [], self.product.dtype.name == "f32"
        for operand, extent, sharers in ((a, self.rows, across), (b, self.cols, down)):
            box = ((extent if operand.k_major else self.depth) // sharers, self.depth)
            maps.append(map_tensor(launches, operand.buffer, operand.column_major, box, tf32=tf32))
        return maps


def map_tensor(
    launches: Launches,
    buffer: str,
    column_major: bool,
    box: tuple[int, int],
    *,
    swizzle: int = LINE_BYTES,
    tf32: bool = False,
) -> str:
    """Adds a tensor map, and returns its name. `box` is its lines, and their length."""
    sizes = box[::-1] if column_major else box
    table = {"buffer": buffer, "box": list(sizes), "swizzle": swizzle, "round_to_tf32": tf32}
    launches.tensor_maps[f"{buffer}_map"] = TensorMapTable.model_validate(table)
    return f"{buffer}_map"
