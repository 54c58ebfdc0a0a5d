"""The problem formats of KernelBench, SOL-ExecBench and FlashInfer-Bench."""
