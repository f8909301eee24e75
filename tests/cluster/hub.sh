#!/bin/bash
# Starts the control plane, the registry and the nodes in a network with no way out, then runs the command there.
#   hub.sh STATE COMMAND [ARG...]
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
ROOT=$(realpath "$HERE/../..")
source "$HERE/cgroups.sh"
source "$HERE/network.sh"
source "$HERE/tools.sh"
STATE=$1; shift
GPUS=(NVIDIA-A100-SXM4-80GB:81920:4 Tesla-V100-SXM2-32GB:32768:8) # product:MiB:count, by node

seal() {
  mount_own_cgroups
  # The host-path provisioner has no setting for this folder.
  mkdir -p volumes /tmp/hostpath_pv
  mount --bind volumes /tmp/hostpath_pv
  echo "nameserver $HUB" >resolv.conf
  mount --bind resolv.conf /etc/resolv.conf
  ip link set lo up
  # A bridge with no address of its own takes its lowest port's, which changes as nodes come and go.
  ip link add lan address 02:00:00:00:00:01 type bridge
  ip addr add $HUB/24 dev lan
  ip link set lan up
}

start_api_server() {
  local token
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  openssl genrsa -out sa.key 2048 2>/dev/null
  etcd --data-dir etcd --unsafe-no-fsync --listen-client-urls http://127.0.0.1:2379 \
    --advertise-client-urls http://127.0.0.1:2379 &>etcd.log &
  kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=certs --advertise-address=$HUB \
    --service-cluster-ip-range=$SERVICES --service-account-key-file=sa.key --service-account-signing-key-file=sa.key \
    --service-account-issuer=https://kubernetes.default.svc --token-auth-file=tokens.csv --authorization-mode=RBAC \
    --allow-privileged --kubelet-preferred-address-types=InternalIP &>apiserver.log &
  cat >kubeconfig <<YAML
apiVersion: v1
kind: Config
clusters: [{name: sealed, cluster: {server: "https://$HUB:6443", certificate-authority: $STATE/certs/apiserver.crt}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: sealed, context: {cluster: sealed, user: admin}}]
current-context: sealed
YAML
}

start_registry() {
  echo "{version: 0.1, storage: {filesystem: {rootdirectory: $STATE/registry}}, http: {addr: '$REGISTRY'}}" >registry.yaml
  docker-registry serve registry.yaml &>registry.log &
  "$ROOT/.venv/bin/python" -c "import bcrypt; print('lab:' + bcrypt.hashpw(b'private', bcrypt.gensalt(4)).decode())" >htpasswd
  REGISTRY_HTTP_ADDR=$PRIVATE_REGISTRY REGISTRY_AUTH="{htpasswd: {realm: private, path: $STATE/htpasswd}}" \
    docker-registry serve registry.yaml &>private-registry.log &
  await bash -c ": </dev/tcp/${REGISTRY/://}"
  (cd "$ROOT" && .venv/bin/python -m tests.cluster.images $REGISTRY "$TOOLS/debian/bin/busybox") &>images.log
}

start_controllers() {
  # A node is lost after seven missed heartbeats (see node.sh): more than a busy machine makes it miss.
  kube-controller-manager --kubeconfig kubeconfig --service-account-private-key-file sa.key --leader-elect=false \
    --root-ca-file certs/apiserver.crt --enable-hostpath-provisioner --pvclaimbinder-sync-period=1s \
    --node-monitor-period=1s --node-monitor-grace-period="${OCEAN_TEST_NODE_GRACE:-15}s" &>controller-manager.log &
  kube-scheduler --kubeconfig kubeconfig --leader-elect=false &>scheduler.log &
  printf '. {\n bind %s\n kubernetes cluster.local {\n  kubeconfig %s sealed\n }\n}\n' $HUB "$KUBECONFIG" >Corefile
  coredns &>coredns.log &
}

start_node() {
  local cgroups
  mapfile -t cgroups < <(child_cgroups "node$1")
  mkdir "node$1"
  (join_cgroups "${cgroups[@]}"; exec unshare --net --mount --uts --cgroup "$HERE/node.sh" "$1") &>"node$1/node.log" &
  echo $! >"node$1/pid"
  await test -e "node$1/unshared"
  ip link add "node$1" type veth peer name eth0 netns "$(<"node$1/pid")"
  ip link set "node$1" master lan up
  ip route add "$(node_pods "$1")" via "$(node_address "$1")"
}

add_storage_class() {
  kubectl apply -f - >/dev/null <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: shared, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/host-path
YAML
}

advertise_gpus() {
  local product memory count gpus
  IFS=: read -r product memory count <<<"${GPUS[$((($1 - 1) % ${#GPUS[@]}))]}"
  gpus="{\"nvidia.com/gpu\": \"$count\"}"
  await kubectl wait --for=condition=Ready "node/node$1" --timeout=1s
  kubectl label "node/node$1" ocean.dev/simulated-gpus=true \
    nvidia.com/gpu.{product="$product",memory="$memory",count="$count"} >/dev/null
  kubectl patch "node/node$1" --subresource=status \
    -p "{\"status\": {\"capacity\": $gpus, \"allocatable\": $gpus}}" >/dev/null
}

is_untainted() { [ -z "$(kubectl get nodes -o 'jsonpath={.items[*].spec.taints}')" ]; }

unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
export KUBECONFIG=$STATE/kubeconfig
(
  cd "$STATE"
  export PATH=$TOOLS/k8s/bin:$TOOLS/debian/usr/bin:$TOOLS/debian/usr/sbin:$PATH
  export GOGC=400 # memory is to spare, and CPU is not
  seal
  start_api_server
  start_registry
  await kubectl get --raw /readyz
  start_controllers
  for n in $(seq "$NODES"); do start_node "$n"; done
  ip route add $SERVICES via "$(node_address 1)"
  add_storage_class
  for n in $(seq "$NODES"); do advertise_gpus "$n"; done
  await kubectl get serviceaccount default
  await is_untainted
  touch ready
) </dev/null

export PATH=$PATH:$TOOLS/k8s/bin:$TOOLS/ingress/bin
export OCEAN_TEST_KUBECONFIG=$KUBECONFIG OCEAN_TEST_REGISTRY=$REGISTRY OCEAN_TEST_STATE=$STATE
# Not `exec`: this shell stays PID 1, to reap the orphans of the whole cluster.
"$@" || exit
