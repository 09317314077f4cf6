/** The names that a text declares, found leniently, so that a half-typed one still gives help. */

export interface Declaration {
  /** The word that declares it, such as `rule`; or `field`, or `value` for one of an enum. */
  sort: string;
  name: string;
  /** Its parameters, or its value. */
  detail: string;
  /** Its `##` lines. */
  help: string;
  body: string;
}

const ITEM =
  /^((?:#.*\n)*)(?:(?:open|anytime) )*(const|enum|roll|unit|marker|terrain|profile|turn|phase|action|rule|total|extend|side|table)\b *([\p{L}\d_]*)(.*(?:\n[ \t}].*)*)/gmu;
const FIELD =
  /(?:^|[{;,])\s*(?:(?:shown|secret|sealed) )*([\p{L}_][\p{L}\d_]*)(\s*[:=][^,;}#\n]*)(?:#+ *(.*))?/gmu;
const HAVE_FIELDS = ["unit", "marker", "terrain", "profile", "extend", "side", "table"];

export const snake = (name: string) => name.replace(/(?<!^)\p{Lu}/gu, "_$&").toLowerCase();

function scan(text: string): Declaration[] {
  return [...text.matchAll(ITEM)].flatMap(([, comment = "", sort = "", name = "", body = ""]) => {
    const lines = comment.split("\n").filter((line) => line && !/source:|----/.test(line));
    const help = lines.map((line) => line.replace(/^#+ */, "")).join(" ");
    const detail = body.match(sort === "const" ? /=[^#\n]*/ : /^\([^)]*\)/)?.[0].trim() ?? "";
    const found = name && sort !== "extend" ? [{ sort, name, detail, help, body }] : [];
    if (sort === "enum") {
      const values = body.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
      found.push(
        ...values.map((value) => ({
          sort: "value",
          name: value,
          detail: "",
          help: `One of ${name}.`,
          body: "",
        })),
      );
    }
    if (["unit", "marker", "terrain"].includes(sort)) {
      found.push({
        sort: "list",
        name: `${snake(name)}s`,
        detail: "",
        help: `Each ${name} that is on the table.`,
        body: "",
      });
    }
    for (const [, field = "", value = "", note] of HAVE_FIELDS.includes(sort)
      ? body.matchAll(FIELD)
      : []) {
      found.push({
        sort: "field",
        name: field,
        detail: value.trim(),
        help: note ?? `A field of ${name || `the ${sort}`}.`,
        body: "",
      });
    }
    return found;
  });
}

const known = new Map<string, Declaration[]>();

export function declarations(text: string): Declaration[] {
  const found = known.get(text) ?? scan(text);
  if (known.size > 8) known.clear();
  known.set(text, found);
  return found;
}
