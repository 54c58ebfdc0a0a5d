// CLUSTER_DIMS launches a kernel in clusters of CLUSTER_BLOCKS, which its manifest defines. A macro
// can leave the attribute out, and even clusters of one add a third of a microsecond to a launch.
#pragma once

#if CLUSTER_BLOCKS > 1
#define CLUSTER_DIMS __cluster_dims__(CLUSTER_BLOCKS, 1, 1)
#else
#define CLUSTER_DIMS
#endif
