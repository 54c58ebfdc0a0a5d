// What the tracer's two halves share. reading.py describes the files that they write.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

// CUPTI numbers CUDA calls in order, across threads, and each launch carries its call's number.
extern std::atomic<uint32_t> newest_call;

// Adds to a file in this process's own folder. Nothing is buffered, so `_exit` loses nothing.
void append(const std::string &name, const void *data, size_t size);

// Null unless a range was asked for.
const char *range_name();

bool range_is_open();
