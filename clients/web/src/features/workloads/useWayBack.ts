// The list that a workload is on, for the viewer.
import type { Kind, Person } from "../../api/schema";
import { useMe } from "../../app/me";
import { useWorkloadText } from "./text";

export function useWayBack({ kind, owner }: { kind: Kind; owner: Person }, label: string) {
  const text = useWorkloadText();
  return useMe().id === owner.id
    ? { href: `/${kind}s`, label }
    : { href: kind === "job" ? "/admin/workloads/jobs" : "/admin/workloads", label: text.everyones };
}
