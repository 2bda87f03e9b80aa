// Small controls that several panels use.

import type { ComponentChildren } from "preact";

/** A button that opens a list of buttons. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }) {
  const closeMenu = (menu: HTMLDetailsElement): void => {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
  return (
    <details
      class="menu"
      onKeyDown={event => event.key === "Escape" && closeMenu(event.currentTarget)}
      onClick={event => event.target instanceof HTMLButtonElement && closeMenu(event.currentTarget)}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (relatedTarget instanceof Node && !currentTarget.contains(relatedTarget)) currentTarget.open = false;
      }}
    >
      <summary role="button">{label}</summary>
      <div>{children}</div>
    </details>
  );
}

interface StepperProps {
  /** What is counted, in the plural. */
  label: string;
  text: string;
  onStep(change: number): void;
}

export function Stepper({ label, text, onStep }: StepperProps) {
  return (
    <div class="stepper" role="group" aria-label={label}>
      <button aria-label={`Fewer ${label}`} onClick={() => onStep(-1)}>
        −
      </button>
      <span>{text}</span>
      <button aria-label={`More ${label}`} onClick={() => onStep(1)}>
        +
      </button>
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  values: readonly Value[];
  selected: Value;
  onSelect(value: Value): void;
}

export const formatName = (name: string): string => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

/** One of a few values, as a row of buttons. */
export function Choice<Value extends string>({ label, values, selected, onSelect }: ChoiceProps<Value>) {
  return (
    <div class="row choice" role="group" aria-label={label}>
      {values.map(value => (
        <button key={value} aria-pressed={value === selected} onClick={() => onSelect(value)}>
          {formatName(value)}
        </button>
      ))}
    </div>
  );
}
