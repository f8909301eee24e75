"""The places where workloads run, behind one port."""
