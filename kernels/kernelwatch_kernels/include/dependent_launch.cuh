// Programmatic dependent launch (sm_90). A step with `dependent_launch` starts while the step
// before it still runs, which hides the microsecond or two between two launches. On older GPUs, and
// in an ordinary launch, these do nothing.
#pragma once

// Once every block has called this or ended, the next step's blocks may start. They go to whichever
// SMs have room, so a step that must be spread evenly should not be let in early.
__device__ __forceinline__ void let_next_step_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Waits until the step before has ended, and its writes are visible.
__device__ __forceinline__ void wait_for_previous_step() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// For a step that runs beside the one before. A third step that waits for it then waits for both.
__device__ __forceinline__ void finish_after_previous_step() {
  if (blockIdx.x == 0 && threadIdx.x == 0) wait_for_previous_step();
}
