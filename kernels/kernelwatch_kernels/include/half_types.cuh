// The 16-bit floating types. bf16 is left out before sm_80, where no built-in kernel takes it and
// the toolkit may lack its header.
#pragma once

#include <cuda_fp16.h>
#if __CUDA_ARCH__ >= 800 || !defined(__CUDA_ARCH__)
#include <cuda_bf16.h>
#endif
