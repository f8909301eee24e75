// Which page an address leads to, for a visitor, a newcomer, a researcher and an admin.
import { lazy, Suspense, useEffect, useRef } from "react";
import { Redirect, Route, Switch, useSearchParams } from "wouter";

import { useSession } from "../api/lab";
import type { User } from "../api/schema";
import { Home } from "../features/home/Home";
import { InstancePages } from "../features/instances/InstancePages";
import { JobPages } from "../features/jobs/JobPages";
import { ProfilePages } from "../features/profile/ProfilePages";
import { ResetPassword } from "../features/session/ResetPassword";
import { VisitorPages } from "../features/session/VisitorPages";
import { VolumePages } from "../features/volumes/VolumePages";
import { Loaded, Loading } from "../ui/states";
import { Toasts } from "../ui/toasts";
import { NoSuchPage } from "./failures";
import { Frame } from "./Frame";
import { Me } from "./me";

const AdminPages = lazy(async () => ({ default: (await import("../features/admin/AdminPages")).AdminPages }));

export function App() {
  const session = useSession();
  useFreshPageForEachUser(session.data?.user?.id);
  return (
    <>
      <Switch>
        <Route path="/reset" component={ResetPassword} />
        <Route>
          <Loaded query={session}>
            {(known) =>
              known.user ? (
                <Me value={known.user}>
                  <Frame>{known.user.status === "active" ? <MemberPages me={known.user} /> : <NewcomerPages />}</Frame>
                </Me>
              ) : (
                <VisitorPages session={known} />
              )
            }
          </Loaded>
        </Route>
      </Switch>
      <Toasts />
    </>
  );
}

/** What one user loaded must not show to the next one at this browser. */
function useFreshPageForEachUser(id: string | undefined) {
  const first = useRef(id);
  useEffect(() => {
    first.current ??= id;
    if (id && id !== first.current) location.reload();
  }, [id]);
}

function NewcomerPages() {
  return (
    <Switch>
      <Route path="/profile/*?" component={ProfilePages} />
      <Redirect to="/profile" replace />
    </Switch>
  );
}

function MemberPages({ me }: { me: User }) {
  const wanted = useSearchParams()[0].get("next") ?? "";
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/volumes/*?" component={VolumePages} />
      <Route path="/instances/*?" component={InstancePages} />
      <Route path="/jobs/*?" component={JobPages} />
      <Route path="/profile/*?" component={ProfilePages} />
      {me.role === "admin" && (
        <Route path="/admin/*?">
          <Suspense fallback={<Loading />}>
            <AdminPages />
          </Suspense>
        </Route>
      )}
      <Route path={/^\/(sign-in|register|setup)$/}>
        <Redirect to={/^\/\w/.test(wanted) ? wanted : "/"} replace />
      </Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
