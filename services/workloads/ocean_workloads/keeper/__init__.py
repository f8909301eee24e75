"""The keeper does the work on a Volume's files: in Ocean's process on `local`, and in a pod of its own on Kubernetes.

Workloads write to the same files meanwhile, and on `local` it may be root. So it reaches every name from an open
folder, one name at a time, and follows no link.
"""
