// The addresses below /volumes.
import { lazy } from "react";
import { Route, Switch } from "wouter";

import { NoSuchPage } from "../../app/failures";
import { VolumeList } from "./VolumeList";

const Datasets = lazy(() => import("../datasets/Datasets"));
const DeletedVolumes = lazy(() => import("./DeletedVolumes"));
const VolumePage = lazy(() => import("./VolumePage"));

export function VolumePages() {
  return (
    <Switch>
      <Route path={/^\/volumes(\/new)?\/?$/} component={VolumeList} />
      <Route path="/volumes/deleted" component={DeletedVolumes} />
      <Route path="/volumes/datasets" component={Datasets} />
      <Route path="/volumes/:id">{({ id }) => <VolumePage key={id} id={id} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
