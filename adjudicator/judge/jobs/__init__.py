"""The work that time sets off: deadlines, digests, leagues, the waiting list and erasure."""
