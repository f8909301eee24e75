# Gives the cluster, and each of its nodes, a cgroup v1 tree of its own.

# Prints a new child of this process's own cgroup in each hierarchy, so that outer limits still hold.
child_cgroups() {
  local name path folder
  while IFS=: read -r _ name path; do
    folder=/sys/fs/cgroup/${name#name=}
    [ -n "$name" ] || folder=/sys/fs/cgroup/unified
    [ -d "$folder" ] || continue
    folder=$folder${path%/}/$1
    mkdir -p "$folder"
    if [ "$name" = cpuset ]; then
      cat "$folder/../cpuset.cpus" >"$folder/cpuset.cpus"
      cat "$folder/../cpuset.mems" >"$folder/cpuset.mems"
    fi
    echo "$folder"
  done </proc/self/cgroup
}

join_cgroups() {
  local folder
  for folder in "$@"; do echo $BASHPID >"$folder/cgroup.procs"; done
}

mount_own_cgroups() {
  local name
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while IFS=: read -r _ name _; do
    [ -n "$name" ] || continue
    mkdir "/sys/fs/cgroup/${name#name=}"
    mount -t cgroup -o "${name/#name=/none,name=}" cgroup "/sys/fs/cgroup/${name#name=}"
  done </proc/self/cgroup
}

# A cgroup stays busy until its last process has finished dying.
remove_cgroups() {
  local folder
  for folder in "$@"; do
    for _ in {1..50}; do
      if [ ! -d "$folder" ] || find "$folder" -depth -type d -delete 2>/dev/null; then break; fi
      sleep 0.2
    done
  done
}
