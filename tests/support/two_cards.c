// Stands in for the driver's library, beneath the real bindings. Most queries are left out, as
// on an old driver, and card 1 supports fewer still. Variables named CARD_* set the state.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 0, NOT_SUPPORTED = 3, NOT_FOUND = 6, INSUFFICIENT_SIZE = 7 };

typedef struct { const char *name, *uuid; int major, minor; } Card;
typedef struct { unsigned pid; unsigned long long memory; unsigned instances[2]; } Process;

static Card cards[] = {
    {"NVIDIA H100 80GB HBM3", "GPU-aaaa1111", 9, 0},
    {"Tesla V100-SXM2-16GB", "GPU-bbbb2222", 7, 0},
};

static unsigned setting(const char *name) {
    return getenv(name) ? strtoul(getenv(name), NULL, 0) : 0;
}

static int answer(Card *card, unsigned *out, unsigned value) {
    *out = value;
    return card == cards ? OK : NOT_SUPPORTED;
}

int nvmlInitWithFlags(unsigned flags) { return OK; }
int nvmlSystemGetDriverVersion(char *out, unsigned size) { strcpy(out, "580.10"); return OK; }
int nvmlSystemGetCudaDriverVersion(int *out) { *out = 13000; return OK; }
int nvmlDeviceGetCount_v2(unsigned *out) { *out = 2 - setting("CARD_MISSING"); return OK; }
int nvmlDeviceGetHandleByIndex_v2(unsigned index, Card **out) { *out = &cards[index]; return OK; }
int nvmlDeviceGetName(Card *card, char *out, unsigned size) { strcpy(out, card->name); return OK; }
int nvmlDeviceGetUUID(Card *card, char *out, unsigned size) { strcpy(out, card->uuid); return OK; }
int nvmlDeviceGetPowerUsage(Card *card, unsigned *out) { return answer(card, out, 312500); }

int nvmlDeviceGetClockInfo(Card *card, int kind, unsigned *out) {
    return answer(card, out, setting("CARD_CLOCK") ? setting("CARD_CLOCK") : 1755);
}

int nvmlDeviceGetMaxClockInfo(Card *card, int kind, unsigned *out) {
    return setting("CARD_CLOCK") ? answer(card, out, 1980) : NOT_SUPPORTED;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, Card **out) {
    *out = cards;
    return strcmp(uuid, cards[0].uuid) ? NOT_FOUND : OK;
}

int nvmlDeviceGetCudaComputeCapability(Card *card, int *major, int *minor) {
    *major = card->major;
    *minor = card->minor;
    return OK;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(Card *card, unsigned long long *out) {
    *out = setting("CARD_REASONS");
    return card == cards ? OK : NOT_SUPPORTED;
}

// As in a container, the process ids match nothing that the caller can see.
int nvmlDeviceGetComputeRunningProcesses_v3(Card *card, unsigned *count, Process *out) {
    FILE *is_busy = getenv("CARD_BUSY_FILE") ? fopen(getenv("CARD_BUSY_FILE"), "r") : NULL;
    *count = setting("CARD_PROCESSES") + (is_busy != NULL);
    if (is_busy) fclose(is_busy);
    if (*count && !out) return INSUFFICIENT_SIZE;
    for (unsigned index = 0; index < *count; ++index) out[index].pid = 9000000 + index;
    return OK;
}
