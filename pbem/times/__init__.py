"""Read and describe lengths of time, times of day and time zones."""
