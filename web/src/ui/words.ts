/** `musket_range` as "musket range", and `broadside.needs` as "broadside: needs". */
export function spaced(name: string): string {
  return name.replaceAll("_", " ").replaceAll(".", ": ");
}

/** With a capital letter, to begin a line. */
export function capital(words: string): string {
  return words.replace(/^./u, (first) => first.toUpperCase());
}

/** Such as "1 seat" or "3 seats". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Such as "north, east and west". */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A moment, in the reader's own way of writing it. */
export const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" })
  .format;
