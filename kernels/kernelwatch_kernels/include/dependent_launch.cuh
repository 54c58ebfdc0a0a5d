// Programmatic dependent launch (sm_90). A step with `dependent_launch` starts while the step
// before it still runs, which hides the microsecond or two between two launches. On older GPUs, and
// in an ordinary launch, these do nothing.
#pragma once

// Once every block has called this or ended, the next step's blocks may start.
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
