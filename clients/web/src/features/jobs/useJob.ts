// One Job, kept fresh. Its forecast moves with the cluster.
import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";

export const useJob = (id: string) =>
  useLive(["jobs", "forecasts"], ["job", id], () => call(api.GET("/api/v1/jobs/{id}", byId(id))));
