// Pages for a wrong address, and for a page that broke.
import { Compass, TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";

import { Button, LinkButton } from "../ui/buttons";
import { Empty } from "../ui/states";
import { useTitle } from "../ui/surfaces";
import { useText } from "./text";

export function NoSuchPage() {
  const text = useText();
  useTitle(text.noPage);
  return (
    <Empty icon={Compass} title={text.noPage} action={<LinkButton href="/">{text.goHome}</LinkButton>}>
      {text.noPageHint}
    </Empty>
  );
}

function Broken() {
  const text = useText();
  return (
    <Empty
      icon={TriangleAlert}
      title={text.broken}
      action={<Button onClick={() => location.reload()}>{text.reload}</Button>}
    >
      {text.brokenHint}
    </Empty>
  );
}

/** Tries again when `place` changes. */
export class Failsafe extends Component<{ place: string; children: ReactNode }, { broken: boolean }> {
  state = { broken: false };

  static getDerivedStateFromError = () => ({ broken: true });

  componentDidUpdate(before: { place: string }) {
    if (this.state.broken && before.place !== this.props.place) this.setState({ broken: false });
  }

  render() {
    return this.state.broken ? <Broken /> : this.props.children;
  }
}
