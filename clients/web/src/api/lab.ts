// The queries that several pages share.
import { allPages, api, call } from "./client";
import { useLive } from "./queries";

export const useSession = () => useLive(["me"], ["session"], () => call(api.GET("/api/v1/browser-sessions/current")));

export const useQuota = () => useLive(["quota", "quota-requests"], ["quota"], () => call(api.GET("/api/v1/me/quota")));

export const useStorage = () =>
  useLive(["storage", "volumes", "offer"], ["storage"], () => call(api.GET("/api/v1/me/storage")));

export const useCluster = () => useLive(["cluster"], ["cluster"], () => call(api.GET("/api/v1/cluster")));

export const useNotice = () => useLive(["notice"], ["notice"], () => call(api.GET("/api/v1/notice")));

export const useLimits = () => useLive(["offer"], ["limits"], () => call(api.GET("/api/v1/limits")));

export const useScheduling = () => useLive(["cluster"], ["scheduling"], () => call(api.GET("/api/v1/scheduling")));

/** Only `cluster` tells that a window has ended, but it tells of much else. */
export const useWindows = (change: "cluster" | "maintenance" = "cluster") =>
  useLive([change], ["maintenance windows"], () =>
    allPages((after) => call(api.GET("/api/v1/maintenance-windows", { params: { query: { after } } }))),
  );

export const useOwnGroups = () =>
  useLive(["groups"], ["own groups"], () =>
    allPages((after) => call(api.GET("/api/v1/groups", { params: { query: { after } } }))),
  );

export const useOwnVolumes = () =>
  useLive(["volumes"], ["own volumes"], () =>
    allPages((after) => call(api.GET("/api/v1/volumes", { params: { query: { after } } }))),
  );

export const useInstanceTypes = () =>
  useLive(["offer"], ["instance types"], async () => {
    const types = await allPages((after) => call(api.GET("/api/v1/instance-types", { params: { query: { after } } })));
    return types.sort((a, b) => a.gpus - b.gpus || a.cpus - b.cpus || a.name.localeCompare(b.name));
  });

export const useImages = () =>
  useLive(["offer"], ["images"], () =>
    allPages((after) => call(api.GET("/api/v1/images", { params: { query: { after } } }))),
  );

/** What waits for an admin's decision, oldest first. */
export const useInbox = () =>
  useLive(["users", "quota-requests"], ["inbox"], async () => {
    const query = (after?: string) => ({ params: { query: { status: "pending" as const, after, limit: 500 } } });
    const [users, requests] = await Promise.all([
      allPages((after) => call(api.GET("/api/v1/users", query(after)))),
      allPages((after) => call(api.GET("/api/v1/quota-requests", query(after)))),
    ]);
    return { users: users.reverse(), requests: requests.reverse() };
  });
