// Plays a CUDA program, its driver and CUPTI at once, so that the real tracer runs with no GPU.
// Each argument is a step: `NAME:NANOSECONDS` launches a kernel, and the rest are listed in main.
#include <cupti.h>
#include <dlfcn.h>
#include <nvtx3/nvToolsExt.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

static CUpti_CallbackFunc callback;
static CUpti_BuffersCallbackRequestFunc request;
static CUpti_BuffersCallbackCompleteFunc complete;
static bool calls_watched, launches_watched, modules_watched;
static std::mutex guard;
static auto &pending = *new std::vector<CUpti_ActivityKernel4>;
static uint32_t calls;
static uint64_t clock_ns = 1;

extern "C" {
CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *, CUpti_CallbackFunc function, void *) {
  callback = function;
  return getenv("FORBIDDEN") ? CUPTI_ERROR_INSUFFICIENT_PRIVILEGES : CUPTI_SUCCESS;
}
CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc lend,
                                           CUpti_BuffersCallbackCompleteFunc take) {
  return request = lend, complete = take, CUPTI_SUCCESS;
}
CUptiResult cuptiActivityEnable(CUpti_ActivityKind) { return CUPTI_SUCCESS; }
CUptiResult cuptiEnableCallback(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain domain,
                                CUpti_CallbackId id) {
  modules_watched |= domain == CUPTI_CB_DOMAIN_RESOURCE;
  launches_watched |=
      domain == CUPTI_CB_DOMAIN_DRIVER_API && id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel;
  return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableDomain(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain) {
  return calls_watched = true, CUPTI_SUCCESS;
}
CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, uint32_t, size_t *dropped) {
  return *dropped = getenv("DROPS") != nullptr, CUPTI_SUCCESS;
}
CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t used, CUpti_Activity **record) {
  uint8_t *next = *record ? (uint8_t *)*record + sizeof pending[0] : buffer;
  *record = (CUpti_Activity *)next;
  return next < buffer + used ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}
CUptiResult cuptiActivityFlushAll(uint32_t) {
  std::lock_guard<std::mutex> lock(guard);
  uint8_t *buffer;
  size_t size, records, used = pending.size() * sizeof pending[0];
  request(&buffer, &size, &records);
  memcpy(buffer, pending.data(), used);
  pending.clear();
  complete(nullptr, 0, buffer, size, used);
  return CUPTI_SUCCESS;
}
}

static void call(const char *function, const char *symbol = nullptr, int status = 0) {
  CUpti_CallbackData data{};
  data.callbackSite = CUPTI_API_EXIT, data.functionName = function, data.correlationId = ++calls;
  data.symbolName = symbol, data.functionReturnValue = &status;
  if (calls_watched || (symbol && launches_watched))
    callback(nullptr, CUPTI_CB_DOMAIN_DRIVER_API, 0, &data);
}

static void launch(char *step) {
  char *duration = strrchr(step, ':');
  *duration++ = 0;
  call("cuLaunchKernel", step);
  CUpti_ActivityKernel4 kernel{};
  kernel.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, kernel.name = step;
  kernel.start = clock_ns, kernel.end = clock_ns += atoll(duration), kernel.correlationId = calls;
  kernel.gridX = 8, kernel.blockX = 128, kernel.registersPerThread = 32;
  kernel.gridY = kernel.gridZ = kernel.blockY = kernel.blockZ = 1;
  std::lock_guard<std::mutex> lock(guard);
  pending.push_back(kernel);
}

static void load(const char *path) {
  std::ifstream file(path);
  std::string cubin(std::istreambuf_iterator<char>(file), {});
  CUpti_ModuleResourceData module{1, cubin.size(), cubin.data()};
  CUpti_ResourceData resource{};
  resource.resourceDescriptor = &module;
  if (modules_watched)
    callback(nullptr, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_MODULE_LOADED, &resource);
}

int main(int count, char **steps) {
  if (const char *tracer = getenv("CUDA_INJECTION64_PATH"))
    ((int (*)())dlsym(dlopen(tracer, RTLD_NOW), "InitializeInjection"))();
  for (char **step = steps + 1; step < steps + count; step++) {
    if (**step == '+') nvtxRangePushA(*step + 1);
    else if (**step == '-') nvtxRangePop();
    else if (**step == '@') load(*step + 1);
    else if (**step == '&') std::thread(launch, *step + 1).join();
    else if (**step == '%') call("cuLaunchKernel", *step + 1, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
    else if (!strncmp(*step, "idle=", 5)) clock_ns += atoll(*step + 5);
    else if (!strcmp(*step, "wait")) call("cuCtxSynchronize");
    else if (!strcmp(*step, "_exit")) _exit(0);
    else launch(*step);
  }
}
