// The apps that an Instance can serve, and the address of the page that opens one.
import type { App, OpenApp } from "../../api/schema";

export const APPS: Record<App, string> = { jupyterlab: "JupyterLab", tensorboard: "TensorBoard" };

/** A page of Ocean's own, so that a tab opens with the click and no pop-up blocker stops it. */
export function appAddress(instanceId: string, wanted: { app?: string; port?: string; folder?: string }) {
  return `/instances/${instanceId}/open?${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`;
}

export const appAt = (params: URLSearchParams): OpenApp => ({
  app: params.get("app") as App | null,
  port: params.has("port") ? Number(params.get("port")) : null,
  folder: params.get("folder") ?? "",
});
