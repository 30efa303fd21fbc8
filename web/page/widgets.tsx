import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

export type Choices = [value: string, label: string][];

// Only for the library's `html` fields, in which it has escaped the user's text.
export function Html(props: { html: string }): VNode {
  return <div dangerouslySetInnerHTML={{ __html: props.html }} />;
}

interface Field {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function Select(props: Field & { choices: Choices }): VNode {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.choices.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

// A `number` is still typed as text, so that a mistake stays where it can be seen and mended.
export function Input(
  props: Field & { kind?: "number" | "short"; hint?: string; isFaulty?: boolean; list?: string },
): VNode {
  return (
    <input
      aria-label={props.label}
      aria-invalid={props.isFaulty}
      class={props.kind}
      value={props.value}
      placeholder={props.hint}
      list={props.list}
      inputMode={props.kind === "number" ? "numeric" : "text"}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

export function CaptionedNumber({ caption, ...field }: Field & { caption: string }): VNode {
  return (
    <label>
      {caption}
      <Input kind="number" {...field} />
    </label>
  );
}

export function Check(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }): VNode {
  return (
    <label>
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

// A row of buttons, of which one is pressed.
export function Switch(props: Field & { choices: Choices }): VNode {
  return (
    <div class="row" role="group" aria-label={props.label}>
      {props.choices.map(([value, label]) => (
        <button key={value} aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {label}
        </button>
      ))}
    </div>
  );
}

// Fields on one line that wraps, with any mistake in them below.
export function Row(props: { fault?: string; children: ComponentChildren }): VNode {
  return (
    <>
      <div class="row">{props.children}</div>
      {props.fault && (
        <p class="failure" role="alert">
          {props.fault}
        </p>
      )}
    </>
  );
}

// A row that Enter submits.
export function Entry(props: { fault?: string; onSubmit: () => void; children: ComponentChildren }): VNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      <Row fault={props.fault}>{props.children}</Row>
    </form>
  );
}

// It opens once `isOpen` holds, and only its user closes it.
export function Fold(props: { title: string; isOpen?: boolean; children: ComponentChildren }): VNode {
  const wasOpened = useRef(false);
  wasOpened.current ||= props.isOpen === true;
  return (
    <details open={wasOpened.current}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

export function FileButton(props: { label: string; onFile: (file: File) => void }): VNode {
  return (
    <label class="button">
      {props.label}
      <input
        type="file"
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) props.onFile(input.files[0]);
          input.value = ""; // so that the same file can be opened again
        }}
      />
    </label>
  );
}
