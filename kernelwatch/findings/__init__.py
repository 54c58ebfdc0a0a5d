"""From a run's evidence to its rates and findings. Nothing here touches a device or a clock."""
