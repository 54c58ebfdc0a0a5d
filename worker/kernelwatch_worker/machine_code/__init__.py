"""What the GPU really ran: functions in cubins, their SASS, and how Triton was configured."""
