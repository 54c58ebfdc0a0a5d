// Launches argv[1] times 1,000 kernels from a graph, and ends without waiting for them. Given a
// second argument, it first launches from a child that ends by `_exit`.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

__global__ void in_child(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void in_graph(float *x) { x[threadIdx.x] *= 2; }

int main(int, char **argv) {
  float *x;
  if (argv[2] && fork() == 0) {
    cudaMalloc(&x, 1 << 26);
    for (int i = 0; i < 100; i++) in_child<<<1 << 16, 256>>>(x);
    _exit(cudaDeviceSynchronize());
  }
  int status = 0;
  wait(&status);
  cudaMalloc(&x, 1024);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < 1000; i++) in_graph<<<1, 256, 0, stream>>>(x);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  for (int i = 0; i < atoi(argv[1]); i++) cudaGraphLaunch(runnable, stream);
  return status;
}
