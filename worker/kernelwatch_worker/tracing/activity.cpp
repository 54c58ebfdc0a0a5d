// The driver loads this through CUDA_INJECTION64_PATH. It writes down each kernel and copy.
#include <cupti.h>
#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tracer.h"

std::atomic<uint32_t> newest_call{0};

namespace {

constexpr size_t kBufferBytes = 1 << 20;
// Past this, launches are told apart by name alone, and past twice this, not at all.
constexpr size_t kMaxActivities = 20000;
constexpr size_t kMaxRefusals = 20;
constexpr auto kFlushPeriod = std::chrono::milliseconds(100);

struct Work {
  uint64_t start_ns;
  float duration_ns, bytes;
  uint32_t activity, call;
};

struct State {
  pid_t pid = getpid();
  std::string folder;
  std::mutex reading, flushing, refusing;
  bool ended = false;
  bool flush_on_wait = getenv("KW_TRACE_FLUSH_ON_WAIT") != nullptr;
  std::unordered_map<std::string, uint32_t> activities;
  std::unordered_set<std::string> refused;

  State() {
    const char *parent = getenv("KW_TRACE_FOLDER");
    folder = std::string(parent ? parent : "/nonexistent") + "/XXXXXX";
    if (!mkdtemp(&folder[0])) folder = "/nonexistent";
  }
};

// Never destroyed, since CUPTI's threads outlive static objects.
State *current = nullptr;
State &state() {
  static std::mutex making;
  std::lock_guard<std::mutex> lock(making);
  if (!current || current->pid != getpid()) current = new State;
  return *current;
}

void say(const std::string &line) { append("log", (line + "\n").data(), line.size() + 1); }

bool succeeded(CUptiResult result) {
  const char *name = "CUPTI_ERROR_UNKNOWN";
  if (result != CUPTI_SUCCESS) {
    cuptiGetResultString(result, &name);
    say(std::string("failed ") + name);
  }
  return result == CUPTI_SUCCESS;
}

std::string demangled(const char *symbol) {
  // Separate compilation puts a static kernel's file before its name, after that prefix's length.
  unsigned length = 0, start = 0;
  if (sscanf(symbol, "__nv_static_%u_%n", &length, &start) == 1 && length < strlen(symbol + start))
    symbol += start + length + 1;
  char *plain = strncmp(symbol, "_Z", 2) ? nullptr : abi::__cxa_demangle(symbol, 0, 0, 0);
  std::string name = plain ? plain : symbol;
  free(plain);
  return name;
}

uint32_t activity_of(State &own, const char *kind, const std::string &launch, const char *symbol) {
  std::string key = std::string(kind) + "\t" + launch + "\t" + symbol;
  auto found = own.activities.find(key);
  if (found != own.activities.end()) return found->second;
  if (own.activities.size() >= kMaxActivities && !launch.empty())
    return activity_of(own, kind, "", symbol);
  if (own.activities.size() >= 2 * kMaxActivities && *symbol) return activity_of(own, kind, "", "");
  std::string line = key + "\t" + demangled(symbol) + "\n";
  append("activities", line.data(), line.size());
  uint32_t number = own.activities.size();
  return own.activities[key] = number;
}

const char *kind_of_copy(uint8_t kind) {
  switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
      return "to_device";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
      return "to_host";
    default:
      return "copy";
  }
}

template <typename Record>
void add(std::vector<Work> &work, const Record &record, uint32_t activity, uint64_t bytes) {
  if (record.start == 0 || record.end <= record.start) return;
  float duration = record.end - record.start;
  work.push_back({record.start, duration, float(bytes), activity, record.correlationId});
}

// Later versions of these records only add fields, so the oldest serves every CUDA.
void read_record(State &own, const CUpti_Activity *record, std::vector<Work> &work) {
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    auto &kernel = *reinterpret_cast<const CUpti_ActivityKernel4 *>(record);
    char launch[128];
    snprintf(launch, sizeof launch, "%d %d %d %d %d %d %u %d %u", kernel.gridX, kernel.gridY,
             kernel.gridZ, kernel.blockX, kernel.blockY, kernel.blockZ, kernel.registersPerThread,
             kernel.staticSharedMemory + kernel.dynamicSharedMemory, kernel.localMemoryPerThread);
    const char *symbol = kernel.name ? kernel.name : "";
    if (kernel.start == 0 || kernel.end <= kernel.start) say("unfinished " + demangled(symbol));
    add(work, kernel, activity_of(own, "kernel", launch, symbol), 0);
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    auto &copy = *reinterpret_cast<const CUpti_ActivityMemcpy *>(record);
    add(work, copy, activity_of(own, kind_of_copy(copy.copyKind), "", ""), copy.bytes);
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
    auto &fill = *reinterpret_cast<const CUpti_ActivityMemset *>(record);
    add(work, fill, activity_of(own, "memset", "", ""), fill.bytes);
  }
}

void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *max_records) {
  *buffer = static_cast<uint8_t *>(malloc(kBufferBytes));
  *size = *buffer ? kBufferBytes : 0;
  *max_records = 0;
}

void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t, size_t used) {
  State &own = state();
  std::lock_guard<std::mutex> lock(own.reading);
  std::vector<Work> work;
  CUpti_Activity *record = nullptr;
  while (used && cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS)
    read_record(own, record, work);
  append("work", work.data(), work.size() * sizeof(Work));
  size_t dropped = 0;
  cuptiActivityGetNumDroppedRecords(context, stream, &dropped);
  if (dropped) say("dropped");
  free(buffer);
}

State *tracing = nullptr;
void finish() {
  // A forked child inherits this handler, but no working CUDA.
  if (tracing->pid != getpid()) return;
  // The program need not have waited for its last launches.
  if (void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD))
    reinterpret_cast<CUresult (*)()>(dlsym(driver, "cuCtxSynchronize"))();
  std::lock_guard<std::mutex> lock(tracing->flushing);
  tracing->ended = true;
  if (succeeded(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED))) say("ended");
}

void on_resource(CUpti_CallbackId event, const CUpti_ResourceData &resource) {
  if (event == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
    // The handler that is added last runs first, so this one still finds the context there.
    atexit(finish);
  } else if (event == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
    cuptiActivityFlushAll(0);
  } else if (event == CUPTI_CBID_RESOURCE_MODULE_LOADED && getenv("KW_TRACE_CUBINS")) {
    static std::atomic<int> count{0};
    auto *module = static_cast<const CUpti_ModuleResourceData *>(resource.resourceDescriptor);
    append(std::to_string(count++) + ".cubin", module->pCubin, module->cubinSize);
  }
}

bool is_launch(const char *function) {
  return strstr(function, "LaunchKernel") || strstr(function, "LaunchCooperativeKernel");
}

// A launch that CUDA refuses leaves no record, so a program that does not check would look faster.
void note_refusal(const CUpti_CallbackData &call) {
  // The driver's and the runtime's results are both ints, and 0 is success.
  int status = call.functionReturnValue ? *static_cast<int *>(call.functionReturnValue) : 0;
  if (!status || !is_launch(call.functionName) || (range_name() && !range_is_open())) return;
  State &own = state();
  std::string name = demangled(call.symbolName ? call.symbolName : "");
  std::lock_guard<std::mutex> lock(own.refusing);
  if (own.refused.size() < kMaxRefusals && own.refused.insert(name).second)
    say("refused " + std::to_string(status) + " " + name);
}

// By name, since each version of CUDA adds calls. `<<<>>>` has a new one in CUDA 13.
void watch_launches(CUpti_SubscriberHandle subscriber, CUpti_CallbackDomain domain, uint32_t ids) {
  for (uint32_t id = 1; id < ids; id++) {
    const char *name = nullptr;
    if (cuptiGetCallbackName(domain, id, &name) == CUPTI_SUCCESS && name && is_launch(name))
      cuptiEnableCallback(1, subscriber, domain, id);
  }
}

void CUPTIAPI on_event(void *, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data) {
  if (domain == CUPTI_CB_DOMAIN_RESOURCE)
    return on_resource(id, *static_cast<const CUpti_ResourceData *>(data));
  auto &call = *static_cast<const CUpti_CallbackData *>(data);
  uint32_t known = newest_call;
  while (call.correlationId > known &&
         !newest_call.compare_exchange_weak(known, call.correlationId)) {
  }
  if (call.callbackSite != CUPTI_API_EXIT) return;
  note_refusal(call);
  if (tracing->flush_on_wait &&
      (strstr(call.functionName, "Synchronize") || strstr(call.functionName, "Memcpy")))
    cuptiActivityFlushAll(0);
}

// CUPTI's own periodic flush returns only buffers that are full.
void flush_until_exit(State *own) {
  for (;;) {
    std::this_thread::sleep_for(kFlushPeriod);
    std::lock_guard<std::mutex> lock(own->flushing);
    if (own->ended) return;
    cuptiActivityFlushAll(0);
  }
}

}  // namespace

const char *range_name() {
  static const char *name = getenv("KW_TRACE_RANGE");
  return name;
}

void append(const std::string &name, const void *data, size_t size) {
  if (!size) return;
  std::string path = state().folder + "/" + name;
  int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  bool whole = file >= 0 && write(file, data, size) == ssize_t(size);
  if (file >= 0) close(file);
  // A name needs no room on a disk that is full.
  if (!whole) rename((state().folder + "/log").c_str(), (state().folder + "/unwritten").c_str());
}

extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  tracing = &state();
  say("started");
  CUpti_SubscriberHandle subscriber;
  bool started = succeeded(cuptiSubscribe(&subscriber, on_event, nullptr)) &&
                 succeeded(cuptiActivityRegisterCallbacks(lend_buffer, take_buffer)) &&
                 succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)) &&
                 succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY)) &&
                 succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMSET));
  if (!started) return 1;
  for (auto event : {CUPTI_CBID_RESOURCE_CONTEXT_CREATED, CUPTI_CBID_RESOURCE_MODULE_LOADED,
                     CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING})
    succeeded(cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, event));
  if (range_name() || tracing->flush_on_wait) {
    succeeded(cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API));
    succeeded(cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_RUNTIME_API));
  } else {
    watch_launches(subscriber, CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_SIZE);
    watch_launches(subscriber, CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_RUNTIME_TRACE_CBID_SIZE);
  }
  atexit(finish);
  std::thread(flush_until_exit, tracing).detach();
  return 1;
}
