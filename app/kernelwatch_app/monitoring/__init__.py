"""What an operator watches: health, metrics, and a line in the log for each request."""

from kernelwatch_app.monitoring.gauges import StateCollector
from kernelwatch_app.monitoring.replies import FleetWorker, Testbed
from kernelwatch_app.monitoring.testbeds import describe_worker, list_testbeds
