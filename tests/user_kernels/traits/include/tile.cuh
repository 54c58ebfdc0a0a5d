#pragma once
#include "index.cuh"

#define TILE 16
