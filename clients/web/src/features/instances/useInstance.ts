// One Instance, kept fresh. Its forecast moves with the cluster.
import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";

export const useInstance = (id: string) =>
  useLive(["instances", "forecasts"], ["instance", id], () => call(api.GET("/api/v1/instances/{id}", byId(id))));
