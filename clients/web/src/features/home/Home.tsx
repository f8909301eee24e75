// Home: my workloads, my use against my quota, and the cluster.
import { Plus } from "lucide-react";
import { Link } from "wouter";

import { useQuota, useStorage } from "../../api/lab";
import { useLive } from "../../api/queries";
import { bytesOf, period, sizeOf } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { LinkButton } from "../../ui/buttons";
import { Loaded } from "../../ui/states";
import { Card, Meter, Page } from "../../ui/surfaces";
import { StopNotice } from "../workloads/Ahead";
import { ClusterPicture } from "./ClusterPicture";
import { FirstSteps } from "./FirstSteps";
import styles from "./home.module.css";
import { Maintenance } from "./Maintenance";
import { useText } from "./text";
import { isWorkload, ownWorkloads, Workloads } from "./Workloads";

export function Home() {
  const text = useText();
  const workloads = useLive(["instances", "jobs", "forecasts"], ["own workloads"], ownWorkloads);
  const actions = (
    <>
      <LinkButton href="/instances/new" icon={Plus}>
        {text.newInstance}
      </LinkButton>
      <LinkButton href="/jobs/new" icon={Plus} tone="primary">
        {text.newJob}
      </LinkButton>
    </>
  );
  return (
    <Page title={text.home} actions={actions}>
      {workloads.data?.items.map(
        (workload) =>
          isWorkload(workload) &&
          workload.kind === "instance" && <StopNotice key={workload.id} workload={workload} named />,
      )}
      <Maintenance />
      {workloads.data?.items.length === 0 && <FirstSteps />}
      <div className={styles.columns}>
        <Card title={text.workloads} actions={<Link href="/jobs">{text.allJobs}</Link>} flush>
          <Loaded query={workloads}>{(loaded) => <Workloads {...loaded} />}</Loaded>
        </Card>
        <Use />
      </div>
      <ClusterPicture />
    </Page>
  );
}

function Use() {
  const text = useText();
  const { language } = useLanguage();
  return (
    <Card title={text.use}>
      <div className="stack">
        <Loaded query={useQuota()}>
          {({ gpus, gpus_in_use: used, gpus_lent: lent = 0, grants, groups }) => (
            <div className={styles.quota}>
              <Meter
                label={text.gpus}
                used={used - lent}
                total={gpus}
                words={text.of(+(used - lent).toFixed(3), gpus)}
              />
              {lent > 0 && <p className="small">{text.lent(lent)}</p>}
              {grants.map((grant) => (
                <p key={grant.id} className="muted small">
                  {text.grant(grant.gpus)}, {period(grant.start, grant.end, language)}
                </p>
              ))}
              {groups?.map(
                ({ id, name, gpus: cap, gpus_in_use: held }) =>
                  cap !== null && (
                    <Meter key={id} label={text.groupGpus(name)} used={held} total={cap} words={text.of(held, cap)} />
                  ),
              )}
            </div>
          )}
        </Loaded>
        <Loaded query={useStorage()}>
          {({ total, used_bytes: used }) => (
            <Meter label={text.storage} used={used} total={bytesOf(total)} words={text.of(sizeOf(used), total)} />
          )}
        </Loaded>
        <LinkButton href="/profile/quota/new">{text.askForMore}</LinkButton>
      </div>
    </Card>
  );
}
