"""What an operator watches: metrics, and the state of testbeds and workers."""

from kernelwatch_app.monitoring.gauges import StateCollector
from kernelwatch_app.monitoring.replies import FleetWorker, Testbed
from kernelwatch_app.monitoring.testbeds import describe_worker, list_testbeds
