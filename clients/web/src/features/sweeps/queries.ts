// The user's sweeps that go on, however many ended ones are newer.
import { allPages, api, call } from "../../api/client";

export const unendedSweeps = () =>
  allPages((after) => call(api.GET("/api/v1/sweeps", { params: { query: { active: true, after } } })));
