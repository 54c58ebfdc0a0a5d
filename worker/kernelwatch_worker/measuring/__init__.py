"""The method of measuring, whatever the device, and the child process in which it runs."""
