"""The life of Jobs and Instances, from submission to the removal of their remains."""
