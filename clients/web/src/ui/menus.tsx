// Drop-down menus.
import * as Radix from "@radix-ui/react-dropdown-menu";
import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

import { IconButton } from "./buttons";
import { useCommonText } from "./text";

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }) {
  // A modal one injects a style element, which the content security policy forbids.
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The "…" of a row. */
export function RowMenu({ name, children }: { name: string; children: ReactNode }) {
  const text = useCommonText();
  return <Menu trigger={<IconButton icon={Ellipsis} label={text.actionsFor(name)} />}>{children}</Menu>;
}

interface ItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, onSelect, children }: ItemProps) {
  return (
    <Radix.Item className={danger ? "menu-item danger-text" : "menu-item"} onSelect={onSelect}>
      {Icon && <Icon />}
      {children}
    </Radix.Item>
  );
}

interface ChoicesProps<Choice extends string> {
  label: string;
  choices: Record<Choice, string>;
  value: Choice;
  onChange: (choice: Choice) => void;
}

export function MenuChoices<Choice extends string>({ label, choices, value, onChange }: ChoicesProps<Choice>) {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={(choice) => onChange(choice as Choice)}>
      <Radix.Label className="menu-label">{label}</Radix.Label>
      {Object.entries<string>(choices).map(([choice, words]) => (
        <Radix.RadioItem key={choice} value={choice} className="menu-item">
          <Check visibility={choice === value ? "visible" : "hidden"} />
          {words}
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export const MenuLine = () => <Radix.Separator className="menu-line" />;
