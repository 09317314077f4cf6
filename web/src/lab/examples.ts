/** Texts to learn the language from. They belong to no game. */

export const FIRST_TEXT = `## Roll to hit, and then the target rolls to save each hit.
roll volley(
    ## One die each.
    firers: 1..200 = 10,
    ## The least that a die must show to hit.
    needs: 2..6 = 4,
    ## Cover saves on 4+, and the open on a 6.
    in_cover: bool = false,
) {
    let hits = count(firers of d6, needs+)
    let save = if in_cover then 4 else 6
    return { losses: count(hits of d6, < save), hits }
}
`;

const FIREFIGHT = `## Two lines trade volleys until one is gone.
roll firefight(red: 1..100 = 10, blue: 1..100 = 10) {
    while red > 0 and blue > 0 {
        let red_losses = count(blue of d6, 5+)
        blue = max(0, blue - count(red of d6, 5+))
        red = max(0, red - red_losses)
    }
    return { red, blue }
}
`;

const MORALE = `enum Nerve { routs, falls_back, stands }

## A unit tests on two dice, less one for every three men lost.
roll morale(quality: 2..12 = 7, lost: 0..30 = 3) {
    let margin = quality - lost / 3 - 2d6
    if margin >= 0 { return stands }
    return if margin >= -2 then falls_back else routs
}
`;

const AMBUSH = `enum Token { ours, theirs }

## Tokens are drawn from a bag. How many units does the enemy move before we move one?
roll ambush(bag: list of Token = [4 of ours, 6 of theirs]) {
    let moves = 0
    while size(bag) > 0 and draw(bag) == theirs { moves += 1 }
    return moves
}
`;

const GALLOP = `## The cavalry may gallop on, a die at a time, but a 1 throws them into disorder.
roll gallop(gap: 1..40 = 12) {
    rider wants most result
    let inches = 0
    while inches < gap {
        if not ask rider whether "Gallop on?" { return inches }
        let die = d6
        if die == 1 { return inches / 4 }
        inches += die
    }
    return gap
}
`;

type Example = { name: string; summary: string; text: string };

const expression = (text: string, summary: string): Example => ({ name: text, summary, text });

export const EXAMPLES: Example[] = [
  expression("2d6 + 1", "Two dice added up, and one more."),
  expression("count(10d6, 4+)", "How many of ten dice show 4 or more."),
  expression("count(reroll(10d6, == 1), 4+)", "The same, throwing any 1 again."),
  expression("4d6kh3", "The highest three of four dice."),
  expression("d6!", "A 6 adds another die, which may do so too."),
  expression("d6 + 1 > d6", "An opposed roll, with an edge."),
  expression("3 of pick(0, 0, 1, 1, 1, 2)", "Three special dice, with these faces."),
  expression("highest(d10 + d8 + 2d6, 2)", "The best two of four unlike dice."),
  { name: "Volley", summary: "Hits and saves, with a form to fill in.", text: FIRST_TEXT },
  { name: "Morale", summary: "A test whose results have names.", text: MORALE },
  { name: "Firefight", summary: "A fight to the finish, solved exactly.", text: FIREFIGHT },
  { name: "Ambush", summary: "Tokens drawn from a bag, with none put back.", text: AMBUSH },
  { name: "Gallop", summary: "A choice, and the best way to make it.", text: GALLOP },
];
