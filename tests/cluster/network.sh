# The cluster's addresses, and waiting for its parts to answer.
HUB=10.250.0.1
REGISTRY=$HUB:5000
PRIVATE_REGISTRY=$HUB:5001
SERVICES=10.96.0.0/16
PODS=10.244.0.0/16
NODES=${OCEAN_TEST_NODES:-2}

node_address() { echo "10.250.0.$((10 + $1))"; }
node_pods() { echo "10.244.$1.0/24"; }

await() {
  local deadline=$((SECONDS + 120))
  until "$@" &>/dev/null; do
    if ((SECONDS > deadline)); then echo "Timed out waiting for: $*" >&2; exit 1; fi
    sleep 0.3
  done
}
