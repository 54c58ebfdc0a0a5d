// NVTX loads this through NVTX_INJECTION64_PATH. It writes down which CUDA calls were made while
// a range of the wanted name was open. Those of any thread count: PyTorch launches its backward
// pass from a thread of its own.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <cstring>
#include <cwchar>
#include <map>
#include <mutex>
#include <vector>

#include "tracer.h"

namespace {

// NVTX's handles and ids are ours to choose. These two say whether a name is the wanted one.
constexpr uintptr_t kOther = 1, kWanted = 2;

std::mutex counting;
int open_ranges = 0;
uint32_t first_call = 0;
thread_local std::map<nvtxDomainHandle_t, std::vector<bool>> stacks;

bool is_wanted(const char *name) { return name && !strcmp(name, range_name()); }

bool is_wanted(const wchar_t *name) {
  return name && std::wstring(range_name(), range_name() + strlen(range_name())) == name;
}

bool is_wanted(const nvtxEventAttributes_t *event) {
  switch (event ? event->messageType : NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
      return is_wanted(event->message.ascii);
    case NVTX_MESSAGE_TYPE_UNICODE:
      return is_wanted(event->message.unicode);
    case NVTX_MESSAGE_TYPE_REGISTERED:
      return uintptr_t(event->message.registered) == kWanted;
    default:
      return false;
  }
}

template <typename Name>
nvtxRangeId_t start(Name name) {
  if (!is_wanted(name)) return kOther;
  std::lock_guard<std::mutex> lock(counting);
  if (open_ranges++ == 0) first_call = newest_call + 1;
  return kWanted;
}

void end(nvtxRangeId_t id) {
  if (id != kWanted) return;
  std::lock_guard<std::mutex> lock(counting);
  if (open_ranges == 0 || --open_ranges) return;
  uint32_t calls[] = {first_call, newest_call};
  append("ranges", calls, sizeof calls);
}

template <typename Name>
int push_in(nvtxDomainHandle_t domain, Name name) {
  auto &stack = stacks[domain];
  stack.push_back(start(name) == kWanted);
  return stack.size() - 1;
}

int pop_in(nvtxDomainHandle_t domain) {
  auto &stack = stacks[domain];
  if (stack.empty()) return -1;
  end(stack.back() ? kWanted : kOther);
  stack.pop_back();
  return stack.size();
}

template <typename Name>
int push(Name name) {
  return push_in(nullptr, name);
}
int pop() { return pop_in(nullptr); }

nvtxRangeId_t start_in(nvtxDomainHandle_t, const nvtxEventAttributes_t *event) {
  return start(event);
}
void end_in(nvtxDomainHandle_t, nvtxRangeId_t id) { end(id); }

template <typename Name>
uintptr_t register_string(nvtxDomainHandle_t, Name name) {
  return is_wanted(name) ? kWanted : kOther;
}

uintptr_t create_domain(const void *) {
  static std::atomic<uintptr_t> count{0};
  return ++count;
}

template <typename Function>
void set(NvtxFunctionTable table, int id, Function *function) {
  *table[id] = reinterpret_cast<NvtxFunctionPointer>(function);
}

}  // namespace

bool range_is_open() {
  std::lock_guard<std::mutex> lock(counting);
  return open_ranges > 0;
}

// Each library that holds a copy of NVTX calls this.
extern "C" __attribute__((visibility("default"))) int InitializeInjectionNvtx2(
    NvtxGetExportTableFunc_t export_table) {
  using Event = const nvtxEventAttributes_t *;
  auto *modules = static_cast<const NvtxExportTableCallbacks *>(export_table(NVTX_ETID_CALLBACKS));
  NvtxFunctionTable table;
  unsigned size;
  if (!range_name() || !modules->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size))
    return 0;
  set(table, NVTX_CBID_CORE_RangePushA, push<const char *>);
  set(table, NVTX_CBID_CORE_RangePushW, push<const wchar_t *>);
  set(table, NVTX_CBID_CORE_RangePushEx, push<Event>);
  set(table, NVTX_CBID_CORE_RangePop, pop);
  set(table, NVTX_CBID_CORE_RangeStartA, start<const char *>);
  set(table, NVTX_CBID_CORE_RangeStartW, start<const wchar_t *>);
  set(table, NVTX_CBID_CORE_RangeStartEx, start<Event>);
  set(table, NVTX_CBID_CORE_RangeEnd, end);
  if (!modules->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size)) return 1;
  set(table, NVTX_CBID_CORE2_DomainRangePushEx, push_in<Event>);
  set(table, NVTX_CBID_CORE2_DomainRangePop, pop_in);
  set(table, NVTX_CBID_CORE2_DomainRangeStartEx, start_in);
  set(table, NVTX_CBID_CORE2_DomainRangeEnd, end_in);
  set(table, NVTX_CBID_CORE2_DomainRegisterStringA, register_string<const char *>);
  set(table, NVTX_CBID_CORE2_DomainRegisterStringW, register_string<const wchar_t *>);
  set(table, NVTX_CBID_CORE2_DomainCreateA, create_domain);
  set(table, NVTX_CBID_CORE2_DomainCreateW, create_domain);
  return 1;
}
