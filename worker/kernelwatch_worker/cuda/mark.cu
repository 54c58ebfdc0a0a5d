// Launched before each profiled call, so that the profiler's output shows where the call begins.
extern "C" __global__ void kernelwatch_mark() {}
