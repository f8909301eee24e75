// The form for a new Instance or Job.
import { HardDrive, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { ApiError } from "../../api/client";
import { useImages, useInstanceTypes, useOwnGroups, useOwnVolumes } from "../../api/lab";
import type { Image, InstanceType, Kind, NewInstance, Volume } from "../../api/schema";
import { Button, LinkButton } from "../../ui/buttons";
import { Disclosure, Form, FormButtons, Input, TextArea } from "../../ui/forms";
import { Empty, Loaded } from "../../ui/states";
import { Banner, Card } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { fullName, volumeCalled } from "../volumes/names";
import { NewVolume } from "../volumes/NewVolume";
import type { Choices } from "./choices";
import { ImagePicker } from "./ImagePicker";
import { envLines, parseEnv } from "./notation";
import { Placing } from "./Placing";
import { useWorkloadText } from "./text";
import { TypePicker } from "./TypePicker";
import { VolumePicker } from "./VolumePicker";

type Values = Record<string, string>;

interface Props {
  kind: Kind;
  initial: Choices;
  /** It repeats an earlier workload or a file, so nothing may quietly stand in for what is gone. */
  exact?: boolean;
  /** The button's words. */
  action: string;
  submission: { error: ApiError | null; isPending: boolean };
  onSubmit: (body: NewInstance, values: Values) => void;
  check?: (values: Values) => Record<string, string | undefined>;
  /** The kind's own fields, before the name, after it and at the end. */
  above?: ReactNode;
  first?: ReactNode;
  last?: ReactNode;
  /** The kind's own options, before and after those that both have, and the names of all its fields. */
  options?: { hint: string; open: boolean; before: (type: string | undefined) => ReactNode; after: ReactNode };
  fields?: string[];
  preemptible?: boolean;
}

export function WorkloadForm(props: Props) {
  const text = useWorkloadText();
  const [volumes, types, images] = [useOwnVolumes(), useInstanceTypes(), useImages()] as const;
  const [makingVolume, setMakingVolume] = useState(false);
  const newVolume = (
    <Button tone="primary" icon={Plus} onClick={() => setMakingVolume(true)}>
      {text.newVolume}
    </Button>
  );
  return (
    <Card>
      <Loaded query={volumes}>
        {(volumes) =>
          volumes.some(({ read_only }) => !read_only) || (props.exact && volumes.length) ? (
            <Loaded query={types}>
              {(types) => (
                <Loaded query={images}>{(images) => <Fields {...props} {...{ volumes, types, images }} />}</Loaded>
              )}
            </Loaded>
          ) : (
            <Empty icon={HardDrive} title={text.noVolume} action={newVolume}>
              {text.noVolumeHint}
            </Empty>
          )
        }
      </Loaded>
      {makingVolume && <NewVolume onClose={() => setMakingVolume(false)} />}
    </Card>
  );
}

/** The user's own before a group's, and never one that is read-only. */
function usualVolumes(volumes: Volume[]) {
  const writable = volumes.filter(({ read_only }) => !read_only);
  return [...writable.filter(({ group }) => !group), ...writable].slice(0, 1).map(fullName);
}

function Fields(props: Props & { volumes: Volume[]; types: InstanceType[]; images: Image[] }) {
  const { kind, initial, exact, submission, options, volumes, types, images } = props;
  const text = useWorkloadText();
  const common = useCommonText();
  const isType = (name?: string) => types.some((type) => type.name === name);
  const isVolume = (name: string) => !!volumeCalled(name, volumes);
  const [wantedType, setType] = useState(
    (exact && initial.type) || isType(initial.type) ? initial.type : types[0]?.name,
  );
  const [wantedVolumes, setVolumes] = useState(
    initial.volumes && (exact || initial.volumes.some(isVolume)) ? initial.volumes : usualVolumes(volumes),
  );
  const type = isType(wantedType) ? wantedType : undefined;
  const mounted = wantedVolumes.filter(isVolume).map((name) => fullName(volumeCalled(name, volumes)!));
  const isGroup = useOwnGroups().data?.some(({ name }) => name === initial.group) ?? true;
  const gone = [
    !type && wantedType,
    !isGroup && initial.group,
    ...wantedVolumes.filter((name) => !isVolume(name)),
  ].filter(Boolean);

  function check(values: Values) {
    const { badLine } = parseEnv(values.env!);
    return {
      ...props.check?.(values),
      ...(!type && { type: text.chooseType }),
      ...(!mounted.length && { volumes: text.chooseVolume }),
      ...(badLine > 0 && { env: text.badLine(badLine) }),
    };
  }

  function submit(values: Values) {
    const { env } = parseEnv(values.env!);
    const placing = { gpu_model: values.gpu_model?.trim() || undefined, group: values.group };
    props.onSubmit(
      { name: values.name!, type: type!, volumes: mounted, image: values.image!.trim(), env, ...placing },
      values,
    );
  }

  return (
    <Form
      error={submission.error}
      fields={["name", "type", "volumes", "image", "env", "gpu_model", "group", ...(props.fields ?? [])]}
      check={check}
      onSubmit={submit}
    >
      {props.above}
      {exact && gone.length > 0 && <Banner tone="warning">{text.gone(gone.join(", "))}</Banner>}
      <Input name="name" label={common.name} defaultValue={initial.name} maxLength={63} autoComplete="off" autoFocus />
      {props.first}
      <TypePicker kind={kind} preemptible={props.preemptible} types={types} value={type} onChange={setType} />
      <VolumePicker volumes={volumes} value={mounted} onChange={setVolumes} />
      <ImagePicker images={images} initial={initial.image} />
      <TextArea
        name="env"
        label={text.env}
        hint={text.envHint}
        defaultValue={envLines(initial.env ?? {})}
        rows={2}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        optional
        mono
      />
      <Disclosure title={text.options} hint={options?.hint ?? text.optionsHint} open={options?.open}>
        {options?.before(type)}
        <Placing type={types.find(({ name }) => name === type)} initial={initial} />
        {options?.after}
      </Disclosure>
      {props.last}
      <FormButtons>
        <LinkButton href={`/${kind}s`}>{common.cancel}</LinkButton>
        <Button type="submit" tone="primary" busy={submission.isPending}>
          {props.action}
        </Button>
      </FormButtons>
    </Form>
  );
}
