// One Job, kept fresh.
import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";

export const useJob = (id: string) =>
  useLive(["jobs"], ["job", id], () => call(api.GET("/api/v1/jobs/{id}", byId(id))));
