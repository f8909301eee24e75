// Repeats a Job or a sweep exactly, and goes to the new one.
import { useLocation } from "wouter";

import { useAction } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import { toast } from "../../ui/toasts";
import { useOnce } from "../workloads/useOnce";
import { useText } from "./text";

export function useRerun(kind: "job" | "sweep") {
  const text = useText();
  const once = useOnce();
  const [, navigate] = useLocation();
  return useAction(
    (id: string) =>
      once<{ id: string }>({ id }, (headers) =>
        call(api.POST(`/api/v1/${kind}s/{id}/rerun`, { ...byId(id), headers })),
      ),
    ({ id }) => {
      toast(text.repeated);
      navigate(kind === "job" ? `/jobs/${id}` : `/jobs?sweep=${id}`);
    },
  );
}
