type Props = { id?: string; checked: boolean; onChange: (on: boolean) => void };

/** A checkbox that is drawn as a switch. */
export function Switch({ onChange, ...rest }: Props) {
  return (
    <input {...rest} type="checkbox" class="switch" onChange={() => onChange(!rest.checked)} />
  );
}
