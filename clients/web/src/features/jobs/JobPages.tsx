// The addresses below /jobs.
import { Route, Switch, useSearchParams } from "wouter";

import { NoSuchPage } from "../../app/failures";
import { JobList } from "./JobList";
import { JobPage } from "./JobPage";
import { NewJobPage } from "./NewJobPage";
import { SweepPage } from "./SweepPage";

export function JobPages() {
  const sweep = useSearchParams()[0].get("sweep");
  return (
    <Switch>
      <Route path="/jobs">{sweep ? <SweepPage key={sweep} id={sweep} /> : <JobList />}</Route>
      <Route path="/jobs/new" component={NewJobPage} />
      <Route path="/jobs/:id">{({ id }) => <JobPage key={id} id={id} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
