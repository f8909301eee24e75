// The addresses below /instances.
import { Route, Switch } from "wouter";

import { NoSuchPage } from "../../app/failures";
import { AppOpener } from "./AppOpener";
import { InstanceList } from "./InstanceList";
import { InstancePage } from "./InstancePage";
import { NewInstancePage } from "./NewInstancePage";

export function InstancePages() {
  return (
    <Switch>
      <Route path="/instances" component={InstanceList} />
      <Route path="/instances/new" component={NewInstancePage} />
      <Route path="/instances/:id">{({ id }) => <InstancePage key={id} id={id} />}</Route>
      <Route path="/instances/:id/open">{({ id }) => <AppOpener key={id} id={id} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
