"""A small file of each text format, with the seconds (or other value) that it must read as."""

from tests.formats.json_samples import data_js, history_entry

TABLES = {
    "NVBench CSV": (
        """Benchmark,Device,Device Name,N,Skipped,Samples,CPU Time (sec),GPU Time (sec)
copy,0,Card A,1024,No,913,0.75,0.5
""",
        {"copy N=1024": 0.5},
    ),
    "Liger-Kernel CSV": (
        """kernel_name,kernel_provider,kernel_operation_mode,metric_name,metric_unit,x_name,\
x_value,y_value_50,y_value_80,extra_benchmark_config_str,gpu_name,timestamp
rope,liger,forward,speed,ms,T,64,0.25,0.75,"{""heads"": 8}",Card A,2026-03-01 10:00:00
rope,torch,full,memory,MB,T,64,12.5,12.5,"{""heads"": 8}",Card A,2026-03-01 10:00:01
""",
        {"liger T=64 heads=8 pass=forward": 0.25e-3, "torch T=64 heads=8 pass=full": 12.5},
    ),
    "llama-bench CSV": (
        """build_commit,gpu_info,model_type,flash_attn,n_gen,test_time,avg_ns,stddev_ns,avg_ts
abc1234,Card A,tiny,1,8,2026-03-01T10:00:00Z,99,3,80.5
""",
        {"tiny flash_attn=1 n_gen=8": 80.5},
    ),
    "tritonbench CSV": (
        """"(M, N)",aten-latency,mine-latency,mine-accuracy,mine-speedup
"(8, 16)",0.5,0.25,0.0,2.0
"(8, 32)",1.5,CUDA OOM,,
average,1.0,0.125,0.0,1.0
""",
        {
            "aten M=8 N=16": 0.5e-3,
            "aten M=8 N=32": 1.5e-3,
            "mine M=8 N=16": "incorrect",
            "mine M=8 N=32": "error",
        },
    ),
    "rocprof statistics": (
        """Name,Calls,TotalDurationNs,AverageNs,Percentage
"add(float*, int) [clone .kd]",4,2000,500,20.5
hipMemcpy,1,7000,7000,79.5
""",
        {"add(float*, int)": 5e-7},
    ),
    "Google Benchmark CSV": (
        """name,iterations,real_time,cpu_time,time_unit,label,error_occurred,error_message
"add/8_mean",3,12.5,99.5,us,,,
"add/8_median",3,12.25,99.5,us,,,
"add/8_stddev",3,0.5,1.5,us,,,
"add/8_cv",3,1.2e+06,1.5,ns,,,
"conv",,,,,,true,"no algorithm"
"later",,,,,,false,"not today"
""",
        {"add arg0=8": 12.25e-6, "conv": "error"},
    ),
    "Nsight Compute CSV, details page": (
        """"ID","Kernel Name","Grid Size","Section Name","Metric Name","Metric Unit","Metric Value"
"0","k<1, 2>(int)","(4, 1, 1)","Speed","Duration","usecond","2.50"
"0","k<1, 2>(int)","(4, 1, 1)","Other","Duration","usecond","2.50"
"0","k<1, 2>(int)","(4, 1, 1)","Speed","","",""
"1","k<1, 2>(int)","(4, 1, 1)","Speed","Duration","ns","3500"
"2","k<1, 2>(int)","(8, 1, 1)","Speed","Duration","msecond","1.25"
"3","other","(8, 1, 1)","Speed","Elapsed Cycles","cycle","n/a"
""",
        {"k<1, 2>(int) grid=4x1x1": 3e-6, "k<1, 2>(int) grid=8x1x1": 1.25e-3},
    ),
    "Nsight Compute CSV, raw page": (
        """"ID","Process ID","Kernel Name","device__attribute_display_name","gpu__time_duration.sum"
"","","","","us"
"0","7","relu","Card A","6.5"
""",
        {"relu": 6.5e-6},
    ),
    "nsys kernel summary": (
        """Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Name
90.5,9000,3,3000.5,1500.5,"fill<int, 2>"
9.5,800,2,400.5,400.5,fill<char>
""",
        {"fill<int, 2>": 1500.5e-9, "fill<char>": 400.5e-9},
    ),
    "nvprof summary": (
        """"Type","Time(%)","Time","Calls","Avg","Min","Max","Name"
,%,ms,,us,us,ms,
"GPU activities",80.5,4.5,100,45.5,40.5,0.5,"step(int, float*)"
"GPU activities",19.5,1.5,2,750.5,700.5,0.8,"[CUDA memcpy HtoD]"
"API calls",100.0,9.5,1,9500.5,9500.5,9.5,"cudaMalloc"
""",
        {"step(int, float*)": 45.5e-6},
    ),
    "nvprof GPU trace": (
        """"Start","Duration","Grid X","Grid Y","Grid Z","Block X","Device","Name"
s,us,,,,,,
1.5,10.5,2,1,1,32,"Card A (0)","blur [11]"
1.6,,,,,,"Card A (0)","[Unified Memory GPU page faults]"
1.7,12.5,2,1,1,32,"Card A (0)","blur [19]"
""",
        {"blur": 11.5e-6},
    ),
    "CUTLASS profiler CSV": (
        """Problem,Provider,OperationKind,Operation,Disposition,Status,m,stages,Runtime,GFLOPs
1,CUTLASS,gemm,tile_a,not_verified,success,64,2,0.25,10.5
1,cuBLAS,gemm,tile_a,passed,success,64,2,0.5,5.5
1,CUTLASS,gemm,tile_b,incorrect,success,64,3,0.125,20.5
1,CUTLASS,gemm,tile_c,failed,internal,64,3,0,
""",
        {
            "tile_a m=64": 0.25e-3,
            "cublas tile_a m=64": 0.5e-3,
            "tile_b m=64": "incorrect",
            "tile_c m=64": "error",
        },
    ),
    "Triton perf_report CSV": (
        """m,n,triton [fp16] (ms),torch (ms)
256.000000,64.000000,0.0,1.5
512.000000,64.000000,2.5,3.25
""",
        {
            "torch m=256 n=64": 1.5e-3,
            "triton [fp16] m=512 n=64": 2.5e-3,
            "torch m=512 n=64": 3.25e-3,
        },
    ),
    "plain CSV": (
        """kernel,Block Size,run,median_us,min_us,speedup,notes
naïve,128,1,1234.5,1200.5,1.25,first try
tuned,128,1,20.25,19.5,61.5,
""",
        {"naïve block_size=128": 1234.5e-6, "tuned block_size=128": 20.25e-6},
    ),
}

PRINTED = {
    "Catch2 XML": (
        """<?xml version="1.0"?>
<Catch2TestRun name="tests"><TestCase name="Scan">
<Section name="small">
<BenchmarkResults name="warp" samples="100"><mean value="250"/></BenchmarkResults>
<BenchmarkResults name="warp" samples="100"><mean value="750"/></BenchmarkResults>
</Section><Section name="large">
<BenchmarkResults name="warp"><mean value="5"/></BenchmarkResults><Expression success="false"/>
</Section></TestCase></Catch2TestRun>
""",
        {
            "Scan / small / warp occurrence=1": 250e-9,
            "Scan / small / warp occurrence=2": 750e-9,
            "Scan / large / warp": "incorrect",
        },
    ),
    "nvprof summary": (
        """result, sum: 42
==77== Profiling application: ./a.out
==77== Profiling result:
Time(%)      Time     Calls       Avg       Min       Max  Name
 60.00%  1.5000ms         3  500.00us     832ns  1.0559ms  void step<int=4>(int, float*)
 40.00%  1.0000ms         2  500.00us  400.00us  600.00us  [CUDA memset]

==77== API calls:
Time(%)      Time     Calls       Avg       Min       Max  Name
100.00%  1.05595s         1  1.05595s  1.05595s  1.05595s  cudaMalloc
""",
        {"void step<int=4>(int, float*)": 5e-4},
    ),
    "nvprof GPU trace": (
        """\
   Start  Duration  Grid Size  Block Size  Regs*  SSMem*  DSMem*      Device  Stream  Name
1.0000ms     900ns    (2 1 1)    (32 1 1)      8      0B      0B  Card A (0)       7  add(int) [12]
2.0000ms  5.0000us          -           -      -       -       -  Card A (0)       7  [CUDA memset]
3.0000ms  1.1000us    (2 1 1)    (32 1 1)      8      0B      0B  Card A (0)       7  add(int) [19]
""",
        {"add(int)": 1e-6},
    ),
    "nsys kernel summary": (
        """ Time (%)  Total Time (ns)  Num Calls  Avg (ns)  Med (ns)     Name
 --------  ---------------  ---------  --------  --------  ----------
    100.0           90,000          1  90,000.0  90,000.0  cudaMalloc

[6/8] Executing 'cuda_gpu_kern_sum' stats report

 Time (%)  Total Time (ns)  Instances  Avg (ns)  Med (ns)       Name
 --------  ---------------  ---------  --------  --------  ---------------
     80.0            8,000          2   4,000.0   3,900.0  saxpy(int, int)
     10.0            1,000          1   1,000.0   1,000.0  long_template<…
     10.0            1,000          1     900.0     900.0  long_template<…
""",
        {"saxpy(int, int)": 3.9e-6},
    ),
    "github-action-benchmark history": (
        data_js(history_entry("aaa", 1, 500, "iter/sec", "pytest")),
        {"scan": 2e-3},
    ),
}
