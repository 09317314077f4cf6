/** What a player takes up to use on the table: a piece from the tray, or a pen. */

import { grouped } from "../groups.ts";
import { offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { Icon } from "./icon.tsx";
import { isAllInHand } from "./layout.ts";
import { PieceSwatch, SurfaceSwatch } from "./swatch.tsx";

type Props = { table: Table; draft: Draft };

/** The pieces that are not yet on the table. Those of one name are a pile, taken from the top. */
export function Tray({ table, draft }: Props) {
  const { command } = table;
  const selected = command.selected.value;
  const piles = grouped(command.tray.value, ({ name }) => name);
  if (piles.size === 0 || isAllInHand(table, draft)) return null;
  return (
    <fieldset class="chips supplies" aria-label="To place">
      {[...piles].map(([name, pile]) => {
        const top = pile.find(({ id }) => !command.hasOrder(id)) ?? pile[0];
        const held = pile.some((piece) => selected.includes(piece));
        return (
          top && (
            <button
              key={name}
              type="button"
              data-piece={top.id}
              aria-pressed={held}
              onClick={() => command.select([top])}
            >
              <PieceSwatch table={table} piece={top} span={1.3} />
              {name} {pile.length > 1 && <small>×{pile.length}</small>}
            </button>
          )
        );
      })}
    </fieldset>
  );
}

export function Pens({ table, draft }: Props) {
  const tool = table.tool.value;
  return offersOf(draft.ask.value.prompt, "draw").map(({ key, text, pens }) => (
    <fieldset key={key} class="pens" aria-label={text}>
      {pens.map((pen) => (
        <button
          key={pen.key}
          type="button"
          aria-pressed={tool.kind === "pen" && tool.key === key && tool.pen.key === pen.key}
          onClick={() => table.takePen(key, pen)}
        >
          {pen.surface ? <SurfaceSwatch surface={pen.surface} /> : <Icon icon="rubber" />}
          {pen.text}
        </button>
      ))}
    </fieldset>
  ));
}
