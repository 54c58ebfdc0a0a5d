// CLUSTER_DIMS launches a kernel in clusters of CLUSTER_BLOCKS, which its manifest defines. That is
// no template argument, because even clusters of one make a launch a third of a microsecond longer.
#pragma once

#if CLUSTER_BLOCKS > 1
#define CLUSTER_DIMS __cluster_dims__(CLUSTER_BLOCKS, 1, 1)
#else
#define CLUSTER_DIMS
#endif
