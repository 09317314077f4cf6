// Generated from crates/server/src/protocol; docs/server.md lists the routes. To make it afresh:
// UPDATE_PROTOCOL=1 cargo test -p sandtable-server typescript

/** What a loaded scenario has to offer: its seats, results, bots and rules. */
export type About = {
  /** The teams. */
  sides: Array<SideInfo>,
  /** The commands. */
  seats: Array<SeatInfo>,
  /** The ways that a game can end. */
  outcomes: Array<Term>,
  /** What is measured in each game. The first is the one that matters most. */
  metrics: Array<Term>,
  /** What a playtest may [ban](crate::Setup::banning) a side's bots from doing: an action, or one
   * way of doing it, such as a spell. */
  actions: Array<Term>,
  /** How it is played. */
  chapters: Array<Chapter>,
  /** The rules whose use is noted. */
  rules: Array<RuleInfo>,
  /** A playtest game that has not ended after this turn is counted as unfinished. */
  turn_limit: number,
  /** What a playtest leaves out, in a sentence or two, if it does not play the whole game. */
  playtest_scope?: string,
  /** What its bots do not do, in a sentence or two, if they are no opponent for a whole game.
   * People then take every seat, unless they choose otherwise. */
  bot_limits?: string,
  /** If the game is fought on a real table and has no map, how its score is kept. */
  scorekeeper?: Scorekeeper,
};

/** One part of an order, in the vocabulary that all games share. */
export type Act = { "act": "choose",
  /** The offer's key. */
  key: string,
  /** The option's key. */
  option: string,
} | { "act": "number",
  /** The offer's key. */
  key: string,
  /** The number. */
  value: number,
} | { "act": "pick",
  /** The offer's key. */
  key: string,
  /** The pieces picked. */
  pieces: Array<PieceId>,
} | { "act": "move",
  /** Who goes. */
  pieces: Array<PieceId>,
  /** Where they are making for. */
  to: Place,
  /** Which way they are to face, if it matters. */
  facing?: Angle,
} | { "act": "target",
  /** Who acts. */
  pieces: Array<PieceId>,
  /** On what. */
  target: Target,
  /** The key of one of the offer's options, if any is taken. */
  option?: string,
} | { "act": "place",
  /** What is set down. */
  pieces: Array<PieceId>,
  /** Where. */
  at: Place,
  /** Which way they are to face, if it matters. */
  facing?: Angle,
} | { "act": "text",
  /** The offer's key. */
  key: string,
  /** The words. */
  text: string,
} | { "act": "draw",
  /** The offer's key. */
  key: string,
  /** The pen's key. */
  pen: string,
  /** Where the pen goes. */
  points: Array<Point>,
} | { "act": "do",
  /** The action's key. */
  action: string,
  /** What it is given, and then what fills each of its blanks. */
  with: Array<Filling>,
};

/** Something that may be done. Its answer is its `lead`, and then an [`Act::Do`] of its `key` with
 * what is `given` followed by a filling for each of its `blanks`. */
export type Action = {
  /** Names it in the answer. */
  key: string,
  /** Its name for the player, such as "Fire". */
  text: string,
  /** Its rule in words. It may be empty. */
  help: string,
  /** The piece that would do it, if any. */
  piece: PieceId | null,
  /** Why it cannot be done now, if it cannot. It then has no blanks. */
  barred: string | null,
  /** The faces of the dice in its side's hand that it would spend. */
  spends?: Array<number>,
  /** The acts that come before it, such as choosing the unit that is to act. */
  lead: Array<Act>,
  /** Its first fillings, which follow from the piece. */
  given: Array<Filling>,
  /** What the player fills in, in order. */
  blanks: Array<Blank>,
};

/** A bearing, in whole degrees clockwise from north. */
export type Angle = number;

/** A prompt that waits for a person. */
export type Ask = {
  /** The `prompt` of the order that answers it. */
  id: PromptId,
  /** Counts the game's rewinds, after which prompt ids come round again. */
  era: number,
  /** The question, its offers and its default. */
  prompt: Prompt,
  /** The range and arc of the seat's pieces. */
  fields_of_fire: Array<FieldOfFire>,
};

/** The terrain, which no order changes. */
export type Backdrop = {
  /** The table's south-east corner. */
  size: Point,
  /** Shapes, to be painted in this order. */
  terrain: Array<Terrain>,
  /** Names of places. */
  labels: Array<Label>,
};

/** Part of an [`Action`] that is left to the player. Each thing that it lists is accepted, though
 * not with every filling of the other blanks. */
export type Blank = { "blank": "piece",
  /** What it is for, such as "target". */
  name: string,
  /** The pieces. */
  pieces: Array<PieceId>,
} | { "blank": "pieces",
  /** What they are for. */
  name: string,
  /** The pieces. */
  pieces: Array<PieceId>,
} | { "blank": "point",
  /** What it is for. */
  name: string,
  /** The ground that can be reached with the best dice or, if it is no move, that is allowed. */
  ground: Polygon | null,
  /** A point that is accepted. */
  usual: Point,
  /** If only some points are, each of them. One that is near to any is taken to mean the nearest. */
  spots?: Array<Point>,
} | { "blank": "facing",
  /** What it is for. */
  name: string,
} | { "blank": "choice",
  /** What is chosen. */
  name: string,
  /** The options. */
  options: Array<Choice>,
} | { "blank": "number",
  /** What it counts. */
  name: string,
  /** The least allowed. */
  min: number,
  /** The most allowed. */
  max: number,
};

/** A `.dice` file that a player can throw from. */
export type Book = { "kind": "game"
} | { "kind": "system",
  /** Its name. */
  name: string,
} | { "kind": "scenario",
  /** Its name. */
  name: string,
};

/** A frame that the game master can rewind to. */
export type Bookmark = {
  /** The frame's number. */
  frame: number,
  /** Where the game stood. */
  stage: Stage,
};

/** A throw that the game waits for. Everyone may know it. */
export type Call = {
  /** Tells it from the game's other calls, and stays the same through a restart. */
  id: string,
  /** The roll's name in the rules. */
  roll: string,
  /** What it is for, in the game's words, or else its arguments. It may be empty. */
  purpose: string,
  /** The faces that have been entered already, if the roll is thrown in stages. */
  thrown: Array<number>,
  /** What to throw now. There is at least one. */
  dice: Array<CalledDice>,
  /** The fields of its result. There are none if only faces can be taken. */
  result: Array<CalledField>,
  /** How many more throws the seat is known to owe after it. */
  more: number,
};

/** Dice of one kind that are thrown together. */
export type CalledDice = {
  /** How many. */
  count: number,
  /** The sides of each. */
  sides: number,
  /** The name that a `let` gives them, or what is made of them. */
  name: string | null,
  /** How the result is read from them, such as "4 or more kills", if it is as simple as that. */
  reading: string | null,
};

/** One field of a roll's result. */
export type CalledField = {
  /** Its name; `value` if it is the only one. */
  name: string,
  /** The least that it can be. */
  least: number,
  /** The most. */
  most: number,
  /** Each value that it can have, with its words, unless it is a number with many. */
  choices: Array<[number, string]>,
};

/** Sets a value, adds one at the end of a list, or takes one out. */
export type Change = {
  /** Which. */
  path: Array<PathStep>,
  /** `null` takes it out. */
  value: unknown,
};

/** One part of the rules, such as a step of the turn. */
export type Chapter = {
  /** Its heading. */
  title: string,
  /** Its rules. */
  clauses: Array<Clause>,
};

/** A drawing of some odds. Its measures are in pixels. */
export type Chart = {
  /** A picture, in which each roll is a group of class `chart-series`. */
  svg: string,
  /** Where each outcome is, across. */
  middles: Array<number>,
  /** The width that each has to itself. */
  slot: number,
};

/** The body of `POST /api/lab/chart`. */
export type ChartQuery = {
  /** In pixels. */
  width: number,
  /** The outcomes. */
  labels: Array<string>,
  /** For each roll, the chance of each outcome. */
  chances: Array<Array<number>>,
};

/** The body of `POST /api/lab/check`. */
export type CheckQuery = {
  /** A `.dice` file, or an expression such as `4d6kh3`. */
  text: string,
  /** The consts that are changed. */
  settings: Array<Setting>,
};

/** A text that has no error. */
export type Checked = {
  /** Its settings and rolls. An expression has one roll, `result`. */
  rules: Rules,
  /** How it was read, if it is an expression. */
  reading: Reading | null,
};

/** An option, with the words that a player sees. */
export type Choice = {
  /** Names it in the answer. */
  key: string,
  /** What it means. */
  text: string,
};

/** A rule in words. */
export type Clause = {
  /** A sentence or a few, with the numbers that this game is played by. */
  text: string,
  /** Where the rule comes from. */
  mark: Mark,
};

/** A number that the players keep track of. */
export type Counter = {
  /** Names it in an [`Edit::SetCounter`](crate::Edit::SetCounter). */
  key: string,
  /** What it counts. */
  label: string,
  /** Whose it is, if anyone's. */
  seat: Seat | null,
  /** The count. */
  value: number,
  /** The values at which something happens. */
  goals: Array<number>,
};

/** The values that a counter can be set to. */
export type CounterRange = {
  /** The counter's key. */
  key: string,
  /** The least. */
  min: number,
  /** The most. */
  max: number,
};

/** The answer to creating or importing a game. */
export type Created = {
  /** The game's id, which cannot be guessed, and is all that a spectator needs. */
  id: string,
  /** Its links. */
  links: Links,
  /** False for an imported game that is over, or that can only be watched. */
  playable: boolean,
};

/** A const or a parameter: one field of a form. */
export type Dial = {
  /** Its name. */
  name: string,
  /** Its name in words, if the scenario has its own for any of them. */
  label?: string,
  /** What it means. */
  doc: string,
  /** Where it comes from. */
  mark: Mark | null,
  /** What it can be. */
  values: Values,
  /** A const's value or a parameter's default, written as in a setting. */
  value: string | null,
};

/** A change that the game master makes by hand. */
export type Edit = { "edit": "move",
  /** Which piece. */
  piece: PieceId,
  /** Where it goes. */
  to: Place,
} | { "edit": "remove",
  /** Which piece. */
  piece: PieceId,
} | { "edit": "restore",
  /** Which piece. */
  piece: PieceId,
  /** Where it goes. */
  at: Place,
} | { "edit": "set_counter",
  /** The counter's key. */
  key: string,
  /** Its new value. */
  value: number,
};

/** The edits that a game would take as it stands. Each is accepted, though not at every place. */
export type EditOffers = {
  /** The pieces that can be moved. */
  movable: Array<PieceId>,
  /** The pieces that can be taken off the table. */
  removable: Array<PieceId>,
  /** The pieces that can be put back. */
  restorable: Array<LostPiece>,
  /** The counters that can be set, the pieces' own among them. */
  counters: Array<CounterRange>,
  /** What must happen first, as a sentence, if some edits are held up for the moment. */
  wait: string | null,
};

/** The body of `POST /api/workshop/{name}/edit`, which is answered with the new text as JSON. */
export type Editing = {
  /** A `scenario.toml`. */
  text: string,
  /** What to do to it, in order. */
  changes: Array<Change>,
};

/** Whole texts that stand in for a scenario's files. The files themselves are never changed. */
export type Edits = {
  /** In place of its `scenario.toml`. */
  scenario?: string,
  /** In place of its `rules.dice`. */
  rules?: string,
};

/** Where a piece would stop. */
export type Ending = {
  /** The piece. */
  piece: PieceId,
  /** Its place. */
  at: Place,
  /** Its facing, if it has one. */
  facing: Angle | null,
  /** How much of its move it would use, where that is worth showing. */
  spent?: Spent,
  /** The piece as it would then look, if its shape would change. */
  formed?: Piece,
};

/** A line of the game's log. */
export type Event = {
  /** The turn; 0 while setting up. */
  turn: number,
  /** How much it matters. */
  weight: Weight,
  /** The only side that may be told, if it is a secret. */
  only: Side | null,
  /** What happened, in plain words. */
  text: string,
  /** The dice that decided it. */
  dice: Thrown | null,
};

/** The answer to a [`Call`]. */
export type Fall = { "kind": "faces",
  /** A face for each die, in the order of the call's `dice`. */
  faces: Array<number>,
} | { "kind": "result",
  /** A value for each of the call's `result`. */
  values: Array<number>,
} | { "kind": "server" };

/** Something fixed on the table. */
export type Feature = {
  /** Its id in orders. */
  id: FeatureId,
  /** What it is called. */
  name: string,
  /** What to draw. */
  look: Look,
  /** For a way through, its outer or lower end; for anything else, its place. */
  from: Point,
  /** For a way through, its inner or upper end; for anything else, the same as `from`. */
  to: Point,
  /** How wide it is, across the line from `from` to `to`. */
  width: Length,
  /** Whose it is, if anyone's. */
  seat: Seat | null,
};

/** Something fixed that can change or be aimed at: a door, a ladder, a flag. */
export type FeatureId = number;

/** One part of a roll's result. */
export type FieldInfo = {
  /** Its name. */
  name: string,
  /** What it can be. */
  values: Values,
};

/** How far, and which way, some pieces can shoot. */
export type FieldOfFire = {
  /** The pieces, each of which has this field round itself. */
  pieces: Array<PieceId>,
  /** How far it reaches. */
  range: Length,
  /** Its whole width in degrees, split either side of the piece's facing; none if all round. */
  arc: number | null,
  /** What its one piece can see, if anything hides things. For rays evenly all round, clockwise from
   * north, it has the inches at which each stretch in sight begins and ends. */
  in_sight?: Array<Array<number>>,
};

/** One of a scenario's two files. */
export type FileKind = "scenario" | "rules";

/** What fills a [`Blank`] of the same name. */
export type Filling = { "piece": PieceId
} | { "pieces": Array<PieceId>
} | { "point": Point
} | { "facing": Angle | null
} | { "choice": string
} | { "number": number };

/** Part of an [`Offer::Form`]. */
export type FormQuestion = {
  /** Names it in the answer. */
  key: string,
  /** What is asked. */
  text: string,
  /** The options. */
  options: Array<Choice>,
  /** The key of the option that is taken if none is given. Without one, it must be answered. */
  usual: string | null,
};

/** One thing that happened. Frames are only ever added: an undo or a rewind is one more frame. */
export type Frame = {
  /** Counts the game's frames from 0. */
  number: number,
  /** Where the game stands after it. */
  stage: Stage,
  /** What changed on the table. Frame 0 changes an empty scene. */
  change: SceneChange,
  /** Its lines of the log. */
  events: Array<Event>,
  /** Whether the game master can rewind to just after it. */
  can_rewind: boolean,
  /** If it is a rewind, the frame that the game went back to. */
  rewound_to: number | null,
};

/** One of the games that `GET /api/games` lists, the last played first. */
export type GameEntry = {
  /** Its id. */
  id: string,
  /** Its scenario's title. */
  title: string,
  /** When it was begun, in milliseconds since 1970. */
  created: number,
  /** When it last changed, likewise. */
  updated: number,
  /** Where it has got to. */
  stage: Stage,
  /** Its result, if it is finished. */
  outcome: Outcome | null,
  /** Whether it is an imported record, which can be watched but not played on. */
  watch_only: boolean,
  /** Who is in each seat. */
  seats: Array<SeatEntry>,
  /** The game master's token. */
  master: string,
  /** Why it cannot be opened, if its entry is damaged. Only its id, title and times then hold. */
  trouble?: string,
};

/** A mark on the table that helps a player to see a rule, such as a zone or a path. */
export type Guide = {
  /** What it shows. It may be empty. */
  text: string,
  /** Where it lies. */
  shape: Shape,
  /** What it means for the player. */
  tone: Tone,
  /** Whose it is, if anyone's. */
  seat: Seat | null,
};

/** What a player throws into the log. */
export type Handful = { "kind": "expression",
  /** Up to 200 characters, with no comment. */
  text: string,
} | { "kind": "roll",
  /** The file. */
  book: Book,
  /** The roll's name. */
  roll: string,
  /** Its arguments. Those left out take their defaults. */
  arguments: Array<Setting>,
};

/** What is in a [`Holding`]. */
export type Held = { "kind": "cards",
  /** Those that the viewer may see. */
  names: Array<string>,
  /** How many more lie face down. */
  face_down: number,
} | { "kind": "dice",
  /** Their faces. */
  faces: Array<number>,
} | { "kind": "arrow",
  /** Where it points. */
  toward: Angle,
} | { "kind": "reserves",
  /** The pieces. Their places mean nothing. */
  pieces: Array<Piece>,
};

/** Who is in a seat. */
export type Holder = { "kind": "person",
  /** Up to 40 characters, or empty. It is text, never markup. */
  name: string,
} | { "kind": "bot",
  /** The key of one of its side's styles; empty asks for the first. */
  style: string,
};

/** Something that lies beside the table, and that a player reads at a glance. */
export type Holding = {
  /** What it is, such as "Hand" or "Wind". */
  label: string,
  /** Whose it is, if anyone's. */
  seat: Seat | null,
  /** What is in it. */
  held: Held,
};

/** What the server makes of a scenario's two files. */
export type Inspection = {
  /** All that its `scenario.toml` says; `null` if that is not TOML. */
  outline: unknown,
  /** The scenario, if it loads. */
  detail: ScenarioDetail | null,
  /** Why it does not. */
  problem: Problem | null,
  /** The way to what that is about, if it is in `scenario.toml`. */
  fault: Array<PathStep>,
  /** The texts that its rules build on, one after another. */
  used: string,
  /** The key, the name and the cost of each troop type that it fields. */
  troops: Array<[string, string, number]>,
  /** The rules' fields that are lengths or points. */
  lengths: Array<string>,
};

/** The name of a place. */
export type Label = {
  /** The words. */
  text: string,
  /** Their middle. */
  at: Point,
  /** How far they are turned clockwise from level. */
  turned: Angle,
  /** Where pieces go that are sent to it by name, if not to the words themselves. */
  leads_to?: Place,
};

/** A distance on the table, in whole thousandths of an inch.
 *
 * Arithmetic saturates, so a wild number in a user's rules makes a very long move and no panic. */
export type Length = number;

/** How high a figure stands. */
export type Level = "ground" | "indoors" | "top";

/** One of the texts that `GET /api/lab/library` lists. */
export type LibraryText = {
  /** Its name on the command line. */
  name: string,
  /** The first sentence of its opening comment. */
  summary: string,
  /** Whether it is a scenario's rules, and not a shooting system. */
  scenario: boolean,
  /** The whole `.dice` file. */
  text: string,
};

/** A way into a game. */
export type Link = {
  /** The secret part. */
  token: string,
  /** The whole address, fit for another machine. */
  url: string,
};

/** What a game master hands out. Tokens can be joined: `/game/{id}#{token},{token}`. */
export type Links = {
  /** The spectators' address. */
  watch: string,
  /** The game master's link, which shows no side's secrets. */
  master: Link,
  /** For each seat, its link. There is none for a bot, or once a person has opened it. */
  seats: Array<Link | null>,
};

/** What a feature looks like. */
export type Look = "door" | "gate" | "breach" | "window" | "stairs" | "ramp" | "ladder" | "flag" | "fallen_flag" | "casualty";

/** A piece that has left the table. */
export type LostPiece = {
  /** Its id in edits. */
  id: PieceId,
  /** What it was called on the table. */
  name: string,
  /** Who commanded it. */
  seat: Seat,
};

/** Where a rule comes from, as its `## source:` line says. */
export type Mark = "printed" | "reported" | "house";

/** How the rules' inches, in which every length is kept, appear on a real table. */
export type Measure = {
  /** What lengths are typed and shown in. */
  unit: Unit,
  /** What every length of the rules is multiplied by, for smaller or larger figures. */
  scale: number,
};

/** What the server sends. */
export type Message = { "type": "welcome",
  /** The request's id. */
  id: string,
  /** The table. */
  table: Welcome,
} | { "type": "update",
  /** What has happened since the last message, in order; perhaps nothing. */
  frames: Array<Frame>,
  /** How things stand after them. */
  status: Status,
  /** This browser's own part, if it has changed. */
  you: You | null,
} | { "type": "reset",
  /** The table. */
  table: Welcome,
} | { "type": "series_changed"
} | { "type": "done",
  /** The request's id. */
  id: string,
} | { "type": "refused",
  /** The request's id; empty if it could not be read. */
  id: string,
  /** Why, as a sentence for the player. */
  reason: string,
} | { "type": "preview",
  /** The request's id. */
  id: string,
  /** What the order would do. */
  preview: Preview,
} | { "type": "suggestion",
  /** The request's id. */
  id: string,
  /** The bot's order. */
  order: Order,
  /** Why it is the best, if the bot can say. */
  why?: string,
} | { "type": "luck",
  /** The request's id. */
  id: string,
  /** Each side's, in order. */
  sides: Array<SideLuck>,
} | { "type": "edit_offers",
  /** The request's id. */
  id: string,
  /** The edits that would be taken. */
  offers: EditOffers,
} | { "type": "rewind_points",
  /** The request's id. */
  id: string,
  /** The oldest first. */
  points: Array<RewindPoint>,
} | { "type": "gone",
  /** Why, as a sentence. */
  reason: string,
};

/** One of the scenarios that `GET /api/workshop` lists, the last changed first. */
export type MyScenario = {
  /** Its folder's name, which is its name in routes too. */
  name: string,
  /** Its title; or its name, if that cannot be read. */
  title: string,
  /** When it last changed, in milliseconds since 1970. */
  changed: number,
};

/** The body of `POST /api/games`. */
export type NewGame = {
  /** The scenario's name. */
  scenario: string,
  /** The consts that are changed. */
  settings: Array<Setting>,
  /** Texts in place of the scenario's own. The game keeps its own copy. */
  edits?: Edits,
  /** A holder for each of the scenario's seats, in order. */
  seats: Array<Holder>,
  /** By default, a pace of 700 ms and no clock. */
  timing?: Timing,
  /** Whether it waits for the game master to begin. */
  paused?: boolean,
  /** Fixes the dice, for a demonstration or a test. The log tells everyone that this was done. */
  seed?: number,
  /** The seats that throw real dice. By default none do, or all the people if the scenario says so. */
  real_dice?: Array<Seat>,
  /** Makes it the first game of a series. */
  series?: NewSeries,
};

/** The body of `POST /api/playtests`. */
export type NewRun = {
  /** The scenario's name. */
  scenario: string,
  /** The consts that are changed. */
  settings: Array<Setting>,
  /** Texts in place of the scenario's own. */
  edits: Edits,
  /** For a comparison, a version of a workshop's scenario to take as the baseline. */
  against?: number,
  /** What is to be found out. */
  question: Question,
  /** The key of the metric or outcome that the findings lead with, if not the usual one. */
  measure?: string,
  /** A side's key, and the key of its bot's style. A side that is left out has its first. */
  bots: Array<Setting>,
  /** A side's key, and the key of an action that its bots are not to take. */
  bans: Array<Setting>,
  /** The seconds to move a figure and to make a throw, as in `4,15`, for a game's length in minutes. */
  pace?: string,
  /** How many games are played under each set of rules. */
  games: number,
  /** Below 2 to the power of 53, so that a browser can hold it. Without one, one is drawn. */
  seed?: number,
};

/** The body of `POST /api/workshop`. */
export type NewScenario = {
  /** The name of the scenario to copy. */
  from: string,
};

/** Makes a game the first of a series. It is the body of `POST /api/games/{id}/series`. */
export type NewSeries = {
  /** Two different names, of 1 to 40 characters. */
  players: [string, string],
  /** For each of the game's seats, who gets its points, if either does. */
  seats: Array<Player | null>,
};

/** The body of `POST /api/workshop/{name}/versions`. */
export type NewVersion = {
  /** Why it is kept. */
  note: string,
};

/** The body of `POST /api/series/{id}/games`. */
export type NextGame = {
  /** The scenario's name. If it is the last game's, that game's rules and settings are kept. */
  scenario: string,
  /** For each of its seats, who plays it. Bots take the rest. */
  seats: Array<Player | null>,
};

/** Words that stand beside the table for as long as they are true. */
export type Notice = {
  /** What it is about. */
  title: string,
  /** What it says. */
  text: string,
  /** The faces of six-sided dice to show with it. */
  dice: Array<number>,
  /** Whom it concerns, if not everyone. */
  seat: Seat | null,
  /** Whether it should always be in view, and not only when asked for. */
  prominent: boolean,
};

/** A distribution, as `sandtable odds --format json` gives it. */
export type Odds = {
  /** The version of this shape. */
  format: number,
  /** The least and greatest numbers that are worth showing, if its values are numbers. */
  likely: [number, number] | null,
  /** The outcomes that can happen, in rising order. */
  outcomes: Array<OddsRow>,
  /** What the weights are parts of, if they were asked for. */
  denominator?: string,
  /** The mean: by field for a record, the chance for a truth, and null for an enum. */
  mean: number | null | Record<string, number | null>,
  /** The standard deviation, likewise. */
  sd: number | null | Record<string, number | null>,
  /** The chance of the outcomes that are left out, where they have no end. */
  cut: number,
};

/** One outcome and its chance. */
export type OddsRow = {
  /** A number, a truth, an enum value's name, or a record of them. */
  value: number | boolean | string | Record<string, number | boolean | string>,
  /** Its probability. */
  p: number,
  /** Its exact weight, if that was asked for. */
  weight?: string,
  /** How often it came up, in a tally. */
  count?: number,
};

/** One kind of [`Act`] that a prompt accepts. */
export type Offer = { "offer": "choose",
  /** Names this offer in the answer. */
  key: string,
  /** What is being chosen. */
  text: string,
  /** The options. */
  options: Array<Choice>,
} | { "offer": "number",
  /** Names this offer in the answer. */
  key: string,
  /** What the number counts. */
  text: string,
  /** The least allowed. */
  min: number,
  /** The most allowed. */
  max: number,
} | { "offer": "pick",
  /** Names this offer in the answer. */
  key: string,
  /** What they are picked for. */
  text: string,
  /** The pieces to pick from. */
  pieces: Array<PieceId>,
  /** The fewest allowed. */
  min: number,
  /** The most allowed. */
  max: number,
} | { "offer": "move",
  /** The pieces that may move. */
  pieces: Array<PieceId>,
  /** How far each may go. */
  reach: Length,
  /** The most moves in one answer, if there is a limit. */
  most?: number,
} | { "offer": "target",
  /** What they would be doing. */
  text: string,
  /** The pieces that may act. */
  pieces: Array<PieceId>,
  /** What at least one of them can reach. */
  targets: Array<Target>,
  /** Special ways of doing it. */
  options: Array<Choice>,
} | { "offer": "place",
  /** What setting them down means, such as "Deploy". */
  text: string,
  /** The pieces that may be set down. */
  pieces: Array<PieceId>,
  /** Ground on which any place is taken, as it is or as the nearest legal one. A piece may have
   * an offer for each of several zones. */
  zone: Polygon,
  /** The most placings in one answer, if there is a limit. */
  most?: number,
} | { "offer": "buttons",
  /** Names this offer in the answer. */
  key: string,
  /** What they have in common. */
  text: string,
  /** A button each. */
  options: Array<Choice>,
  /** Whether they lie behind one more button, which bears `text`. */
  folded: boolean,
} | { "offer": "form",
  /** Names this offer in the answer. */
  key: string,
  /** What kind of thing it is. Forms with one heading stand together. */
  heading: string,
  /** The words on its button. */
  text: string,
  /** Whom it concerns, if any one seat. */
  seat: Seat | null,
  /** What is asked first. */
  questions: Array<FormQuestion>,
  /** What the options answer. */
  last: string,
  /** A button each, which sends the form. */
  options: Array<Choice>,
} | { "offer": "text",
  /** Names this offer in the answer. */
  key: string,
  /** What the words are for. */
  text: string,
  /** The most characters allowed. */
  longest: number,
} | { "offer": "draw",
  /** Names this offer in the answer. */
  key: string,
  /** What is being drawn. */
  text: string,
  /** What there is to draw with. */
  pens: Array<Pen>,
} | { "offer": "actions",
  /** Each, once for each piece that might do it. */
  actions: Array<Action>,
  /** Whether the answer is any number of them, to be carried out in order. The preview of
   * such an answer [opens](crate::Preview::opened) what may follow, in place of these. */
  many: boolean,
  /** Whether the answer may stop here, with none or no more. */
  may_pass: boolean,
};

/** What `POST /api/text` gives to a client that accepts JSON. */
export type OpenedText = {
  /** The file's text. */
  text: string,
  /** If the file is not in Unicode, which code page was guessed, and what to do if that is wrong. */
  note: string | null,
};

/** A seat's answer to its prompt. */
export type Order = {
  /** Who gives it. */
  seat: Seat,
  /** The prompt that it answers. */
  prompt: PromptId,
  /** What is to be done, in order. None at all is a pass, where the prompt allows one. */
  acts: Array<Act>,
};

/** How a game ended. */
export type Outcome = {
  /** Which of [`About::outcomes`] it was. */
  kind: number,
  /** The result in a sentence or two. */
  text: string,
  /** The seats that won. */
  winners: Array<Seat>,
  /** Each seat's points. */
  points: Array<number>,
};

/** What two pieces may do where they stand. */
export type PairTrial = {
  /** The table, early in a game, with the two in their places. */
  scene: Scene,
  /** The two. */
  pair: [[PieceId, Point], [PieceId, Point]],
  /** Each action that either is offered in that turn. */
  actions: Array<TriedAction>,
};

/** A size of paper. What is drawn is the same on each, in the middle of the page. */
export type Paper = "a4" | "letter";

/** One step of the way to a value. */
export type PathStep = string | number;

/** Something to draw with. */
export type Pen = {
  /** Names it in the answer. */
  key: string,
  /** What it draws. */
  text: string,
  /** What its mark looks like; none if it rubs out. */
  surface: Surface | null,
  /** What it makes of the points that it is given. */
  stroke: Stroke,
};

/** A piece on the table. */
export type Piece = {
  /** Its id in orders. */
  id: PieceId,
  /** What it is, such as "Sapper"; for a hero, who he is. */
  name: string,
  /** Who commands it. */
  seat: Seat,
  /** The unit that it belongs to among its seat's pieces, if any. */
  unit: number | null,
  /** What to draw. */
  symbol: Symbol,
  /** Its middle. */
  at: Place,
  /** Which way it faces, if that matters. */
  facing: Angle | null,
  /** Its frontage. */
  width: Length,
  /** Its depth. */
  depth: Length,
  /** Whether it is nobody's, whatever its seat. */
  is_neutral?: boolean,
  /** Whether it is in a melee. */
  engaged: boolean,
  /** Whether the other sides cannot see it. */
  hidden: boolean,
  /** Its stands, if it is a formed unit. They share out its frontage and depth. */
  stands?: Stands,
  /** How many men it has, if it is a loose group. They stand within a circle of its frontage. */
  figures?: number,
  /** A word or two for each state that it is in, such as "pinned", to be drawn beside it. */
  marks?: Array<string>,
  /** Short facts about it, such as "Superior" or "2 hits". */
  notes?: Array<string>,
  /** Numbers of its own that the game master may set. They are not part of the score. */
  counters?: Array<Counter>,
};

/** Something that moves: a figure, a gun, a unit, a marker. */
export type PieceId = number;

/** A point and a level: a roof and the room beneath it are different places. */
export type Place = {
  /** Where, seen from above. */
  point: Point,
  /** How high. */
  level: Level,
};

/** The best answers to one question of a roll, as a table for a player. */
export type PlayTable = {
  /** Who chooses. */
  player: string,
  /** The question. */
  words: string,
  /** The names that the answer depends on. There are none if it is always the same. */
  columns: Array<string>,
  /** A cell for each column, and then the answer. Every case that can arise has a row. */
  rows: Array<Array<string>>,
};

/** One of the two players of a series. */
export type Player = "first" | "second";

/** A point on the table, measured from its north-west corner. */
export type Point = {
  /** How far east. */
  x: Length,
  /** How far south. */
  y: Length,
};

/** A closed outline. */
export type Polygon = Array<Point>;

/** What a legal order would do, as far as can be told before the dice. */
export type Preview = {
  /** Where each piece that moves would stop. */
  ends: Array<Ending>,
  /** The odds, and anything else worth knowing, a sentence each. */
  remarks: Array<string>,
  /** Marks to draw with it, such as a path. */
  guides: Array<Guide>,
  /** Targets that the prompt does not offer and this order opens, as a move clears the way for a
   * charge. */
  opened?: Array<Offer>,
};

/** Something that is fought for, in a game with no map to show it on. */
export type Prize = {
  /** What it is called. */
  name: string,
  /** What to draw. */
  symbol: Symbol,
  /** How it stands, in a word or a few. */
  text: string,
  /** Whether it has fallen. */
  fallen: boolean,
  /** Whom it fell to, if anyone. */
  seat: Seat | null,
};

/** The body of every HTTP answer whose status is 400 or more. */
export type Problem = {
  /** What is wrong, in one sentence. */
  message: string,
  /** Lines of advice. */
  help: Array<string>,
  /** Where in the text that was sent, if it is there. */
  span: Span | null,
  /** Which of a scenario's files the span is in, if the request was about a scenario. */
  file?: FileKind,
  /** The whole report as the command line prints it, for a fixed-width font. */
  report: string,
  /** Whether the work was refused for its size alone. */
  over_budget: boolean,
};

/** What a seat is being asked. */
export type Prompt = {
  /** The question, as a sentence for the player. */
  text: string,
  /** How much thought it deserves. */
  kind: PromptKind,
  /** What an answer may be made of. Each thing offered is accepted, but not every combination. */
  offers: Array<Offer>,
  /** An answer that is always legal: the seat's standing orders, where it has any. */
  default: Array<Act>,
  /** Marks to draw while the player decides, such as the ground that is legal. */
  guides: Array<Guide>,
  /** The pieces that an offer names and that are not on the table. Their places mean nothing. */
  tray: Array<Piece>,
};

/** One asking of one question. A game never gives a seat the same id twice, so an order that
 * is late or repeated is known by it, whatever the other seats have done meanwhile. */
export type PromptId = number;

/** How much thought a prompt deserves. */
export type PromptKind = "decision" | "routine" | "agreement" | "optional";

/** The body of `POST /api/qr`, which is answered with an SVG picture. */
export type QrQuery = {
  /** What the code is to say: up to about 2,300 bytes. */
  text: string,
};

/** What a run is to find out. */
export type Question = { "kind": "playtest"
} | { "kind": "compare",
  /** Whether it is done for each pairing of the bots' styles. */
  across_bots: boolean,
} | { "kind": "sweep",
  /** Each const, with its values as `A,B,C` or `A..B:STEP`. */
  over: Array<Setting>,
  /** A metric, and the mean that is wanted of it. */
  target: Setting | null,
} | { "kind": "audit",
  /** Whether it is the headline of a comparison, and not of a playtest. */
  of_changes: boolean,
} | { "kind": "balance",
  /** Each const, with its values as for a sweep. */
  over: Array<Setting>,
  /** Each measure, and what is wanted of it. */
  targets: Array<Setting>,
} | { "kind": "price" };

/** How an expression was read, for someone who may know another tool's notation. */
export type Reading = {
  /** The expression in words. */
  sentence: string,
  /** How to write here what other tools would mean by it, where that is different. */
  hint: string | null,
};

/** The answer to `GET /api/games/{id}/replay`. Until the game is over, it holds only the secrets
 * of the sides whose tokens were sent. */
export type Replay = {
  /** The scenario. */
  info: ScenarioInfo,
  /** Who is in each seat. */
  holders: Array<Holder>,
  /** Every frame, in order. */
  frames: Array<Frame>,
  /** The result, if there is one yet. */
  outcome: Outcome | null,
};

/** What a browser sends. Each gets exactly one answer with the same `id`, after any update that
 * it caused. */
export type Request = {
  /** Up to 64 bytes, random, and new for each request. One that changes the game may be sent
   * again after a lost connection: it is applied once, and answered `done` each time. */
  id: string, } & ({ "type": "hello",
  /** Any of the game's seat tokens and the game master's. With none, this is a spectator. */
  tokens: Array<string>,
} | { "type": "ping"
} | { "type": "preview",
  /** The order. */
  order: Order,
} | { "type": "suggest",
  /** A seat that is being asked. */
  seat: Seat,
  /** The key of one of its side's styles; by default the first. */
  style?: string,
} | { "type": "order",
  /** The order. */
  order: Order,
  /** The `era` of the ask that it answers. */
  era: number,
} | { "type": "undo",
  /** The seat. */
  seat: Seat,
} | { "type": "take_over",
  /** The seat. */
  seat: Seat,
  /** Whether to ask. */
  routine: boolean,
} | { "type": "rename",
  /** The seat. */
  seat: Seat,
  /** Up to 40 characters. */
  name: string,
} | { "type": "throw",
  /** The seat that throws. */
  seat: Seat,
  /** What it throws. */
  handful: Handful,
  /** What the throw is for: up to 80 characters, or empty. */
  purpose: string,
} | { "type": "real_dice",
  /** The seat. */
  seat: Seat,
  /** Whether it does. */
  real: boolean,
} | { "type": "enter_dice",
  /** The seat. */
  seat: Seat,
  /** The call's `id`. */
  call: string,
  /** How the dice fell. */
  fall: Fall,
} | { "type": "luck"
} | { "type": "pause",
  /** Whether the game is to be paused. */
  paused: boolean,
} | { "type": "set_timing",
  /** The new timing. */
  timing: Timing,
} | { "type": "force_default",
  /** A seat that is waited for. */
  seat: Seat,
} | { "type": "hand_over",
  /** The seat. */
  seat: Seat,
  /** Who takes it. */
  holder: Holder,
} | { "type": "edit_offers"
} | { "type": "edit",
  /** The change. */
  edit: Edit,
} | { "type": "rewind_points"
} | { "type": "rewind",
  /** A frame that can be rewound to. */
  frame: number, });

/** A file's new text. */
export type Revised = {
  /** What it is to be. */
  text: string,
  /** What it was when its editor last read it. */
  was: string,
};

/** A place that the game master can rewind to, with what tells it from the others. */
export type RewindPoint = {
  /** The frame to give in a `rewind`. */
  frame: number,
  /** Where the game stood. */
  stage: Stage,
  /** The chief line of the log since the point before; perhaps empty. */
  after: string,
  /** Whether it is in play that a rewind has left behind. */
  abandoned: boolean,
  /** Whether the game stands just there. */
  now: boolean,
};

/** What a roll takes and gives. */
export type RollInfo = {
  /** Its name. */
  name: string,
  /** What it is for. */
  doc: string,
  /** Where the rule comes from. */
  mark: Mark | null,
  /** Its parameters, in order. */
  parameters: Array<Dial>,
  /** Whether it gives a record, and not a single value. */
  record: boolean,
  /** The record's fields; or the single value, called `value`. */
  fields: Array<FieldInfo>,
  /** Where its name is written. */
  span: Span,
};

/** One side's throws of one roll. */
export type RollLuck = {
  /** The roll's name in the rules. */
  roll: string,
  /** Its throws. */
  streak: Streak,
  /** What is counted in them. */
  counts: string,
  /** How many of that they gave. */
  got: number,
  /** How many they give on average. */
  expected: number,
};

/** A rule whose use is noted. */
export type RuleInfo = {
  /** The name in JSON. */
  key: string,
  /** What happened when it is noted. */
  text: string,
  /** Where the rule comes from. */
  mark: Mark,
  /** Whether the places of its notes are worth a heat map. */
  mapped: boolean,
  /** Whether this scenario lacks what the rule is about, so that it is not reported on. */
  idle: boolean,
};

/** What a `.dice` file declares. */
export type Rules = {
  /** Its consts, in the order written. */
  settings: Array<Dial>,
  /** Its rolls, in the order written. */
  rolls: Array<RollInfo>,
};

/** Games of a run that share their rules, bots and seed. */
export type RunBatch = {
  /** What sets them apart from the run's others; empty if it has no others. */
  label: string,
  /** Their seed. */
  seed: number,
  /** How many were played. They count from 0. */
  games: number,
};

/** A run of games. `GET /api/playtests` lists those that are kept, the newest first. */
export type RunEntry = {
  /** Its id. */
  id: string,
  /** Its scenario's name. */
  scenario: string,
  /** Its scenario's title. */
  title: string,
  /** The consts that were changed. */
  settings: Array<Setting>,
  /** The files that were edited. `GET /api/playtests/{id}/edits` has their texts. */
  edited: Array<FileKind>,
  /** What it is to find out. */
  question: Question,
  /** Its seed. */
  seed: number,
  /** When it was begun, in milliseconds since 1970. */
  started: number,
  /** How long it has run, or ran, in milliseconds. */
  spent_ms: number,
  /** How many games it has played. */
  played: number,
  /** How many it plays in all, unless it is cancelled. Some runs revise this as they go. */
  planned: number,
  /** How it stands. */
  state: RunState,
};

/** The answer to `GET /api/playtests/{id}/batches/{batch}/games/{game}`. */
export type RunGame = {
  /** The game, with every side's secrets. */
  replay: Replay,
  /** Its value for each of the scenario's metrics. */
  metrics: Array<number>,
};

/** How a run stands. */
export type RunState = { "kind": "running"
} | { "kind": "done",
  /** Whether it was cancelled, so that the report is of the games played until then. */
  partial: boolean,
  /** What it found, in a sentence. */
  headline: string,
  /** The games that the report describes. */
  batches: Array<RunBatch>,
} | { "kind": "cancelled"
} | { "kind": "failed",
  /** Why. It has a file and a span if the fault is in the rules as they were edited. */
  problem: Problem,
};

/** The body of `PUT /api/workshop/{name}`. */
export type Saving = {
  /** Its `scenario.toml`, if that has changed. */
  scenario?: Revised,
  /** Its `rules.dice`, likewise. */
  rules?: Revised,
};

/** A scenario under some settings, as the lobby shows it. */
export type ScenarioDetail = {
  /** Its words, seats, terrain and rules. */
  info: ScenarioInfo,
  /** The table as a game of it begins. */
  scene: Scene,
  /** Whether its rules can be printed on a ruler, as well as on a sheet. */
  ruler: boolean,
};

/** One of the scenarios that `GET /api/scenarios` lists. */
export type ScenarioEntry = {
  /** Its name in routes. */
  name: string,
  /** Its title; its name if it cannot be loaded. */
  title: string,
  /** What it is about. */
  summary: string,
  /** The game that it is a scenario of; empty if it cannot be loaded. */
  game: string,
  /** The heading that it is listed under, with others of one family. It may be empty. */
  group: string,
  /** Whether it came with Sandtable, and not from a user's folder. */
  built_in: boolean,
  /** Whether it is one of the workshop's. */
  mine?: boolean,
  /** Whether it only keeps the score of a game on a real table, so that bots cannot playtest it. */
  scorekeeping?: boolean,
  /** Why it cannot be loaded, if so: the whole report, to be shown in a fixed-width font. */
  trouble: string | null,
};

/** The answer to `GET /api/scenarios/{name}/files`. */
export type ScenarioFiles = {
  /** Its `scenario.toml`. */
  scenario: string,
  /** Its `rules.dice`. */
  rules: string,
};

/** All that is fixed for the whole of a game. */
export type ScenarioInfo = {
  /** The scenario's name in routes. */
  name: string,
  /** Its title. */
  title: string,
  /** What it is about. */
  summary: string,
  /** Whose game it is. */
  credit: string,
  /** Its sides, seats, results, bots and rules. */
  about: About,
  /** Its terrain. */
  backdrop: Backdrop,
  /** Its settings, at their values in this game, and its rolls. */
  rules: Rules,
  /** Whether its people throw real dice, unless they say otherwise. */
  real_dice?: boolean,
  /** How its lengths are shown, unless that is in inches as the rules give them. */
  measure?: Measure,
  /** Its own words for the names of rolls and of what the key shows, by their usual words. */
  labels?: { [key in string]: string },
};

/** The body of `POST /api/scenarios/{name}`. */
export type ScenarioQuery = {
  /** The consts that are changed. */
  settings: Array<Setting>,
  /** Texts in place of the scenario's own. Only the host may send any. */
  edits?: Edits,
};

/** The table at one moment, as one viewer may know it. */
export type Scene = {
  /** Doors, ladders, flags and the like. */
  features: Array<Feature>,
  /** Figures, guns and units. */
  pieces: Array<Piece>,
  /** Scores and stocks. */
  counters: Array<Counter>,
  /** Terrain that was laid during the game, to be painted over the backdrop in this order. */
  terrain: Array<Terrain>,
  /** Lines and areas that matter to the rules. */
  guides: Array<Guide>,
  /** What the players should keep in mind. */
  notices: Array<Notice>,
  /** What is fought for, if there is no map. */
  prizes?: Array<Prize>,
  /** Hands of cards, dice to spend, reserves and the wind. */
  holdings?: Array<Holding>,
};

/** What makes one scene into the next. No piece or feature is named twice. */
export type SceneChange = {
  /** Pieces that are new or changed, whole. */
  pieces: Array<Piece>,
  /** Pieces that have only moved, on one level: the id, then the new x and y. */
  moved: Array<[PieceId, Length, Length]>,
  /** Pieces that have left the table. */
  gone: Array<PieceId>,
  /** Features that are new or changed, whole. */
  features: Array<Feature>,
  /** Features that are no longer there. */
  gone_features: Array<FeatureId>,
  /** All the counters, if any has changed. */
  counters: Array<Counter> | null,
  /** All the scene's terrain, if any has changed. */
  terrain?: Array<Terrain>,
  /** All the guides, if any has changed. */
  guides?: Array<Guide>,
  /** All the notices, if any has changed. */
  notices?: Array<Notice>,
  /** All the prizes, if any has changed. */
  prizes?: Array<Prize>,
  /** All the holdings, if any has changed. */
  holdings?: Array<Holding>,
};

/** How the score is kept of a game that has no map. Bots cannot playtest it, since it knows only
 * what it is told; [`About::playtest_scope`] says what to playtest instead. */
export type Scorekeeper = {
  /** The seat that calls the steps and reports what happens. It is no player's. */
  seat: Seat,
  /** The steps of a turn, in order, as [`Stage::step`] names them. */
  steps: Array<string>,
};

/** One command, held by a person or a bot; counts [`About::seats`](crate::About::seats). */
export type Seat = number;

/** A seat in the list of games. */
export type SeatEntry = {
  /** Which seat. */
  seat: Seat,
  /** The command's name. */
  name: string,
  /** Who is in it. */
  holder: Holder,
};

/** A command. */
export type SeatInfo = {
  /** The name in commands and metrics. */
  key: string,
  /** The name for people. */
  name: string,
  /** Its team. */
  side: Side,
};

/** How one seat stands. */
export type SeatStatus = {
  /** Who is in it. */
  holder: Holder,
  /** Whether a browser with its token is connected. */
  present: boolean,
  /** Whether the game waits for its order, or for its dice. */
  waiting: boolean,
  /** The milliseconds that were left on its clock when this was sent, if one is running. */
  clock_ms: number | null,
  /** Whether it throws real dice. */
  real_dice?: boolean,
  /** The real dice that it is to throw now. */
  call?: Call,
};

/** A series, as one browser may know it. */
export type Series = {
  /** Its id. */
  id: string,
  /** The players' names. They are text, never markup. */
  players: [string, string],
  /** Each player's points from all the games that are finished. */
  points: [number, number],
  /** Its games, in order. There is at least one. */
  games: Array<SeriesGame>,
};

/** One game of a series. */
export type SeriesGame = {
  /** The game's id, unless it has been deleted and only its result is left. */
  id: string | null,
  /** Its scenario's name. */
  scenario: string,
  /** Its scenario's title. */
  title: string,
  /** Its seats, in order. */
  seats: Array<SeriesSeat>,
  /** Where it has got to. */
  stage: Stage,
  /** Its result in words, if it is finished. */
  result: string | null,
  /** Each player's points from it. */
  points: [number, number],
  /** What the asker's tokens for earlier games lead to in this one: the same player's seats,
   * unless they have been handed over, and the game master's. */
  tokens: Array<string>,
};

/** A seat in a game of a series. */
export type SeriesSeat = {
  /** The command's name. */
  name: string,
  /** Who gets its points, if either does. */
  player: Player | null,
};

/** The answer to `GET /api/server`. */
export type ServerInfo = {
  /** Sandtable's version. */
  version: string,
  /** Whether the asker may create, list, import and delete games. */
  host: boolean,
  /** What a link for somebody else should begin with, such as `http://192.168.1.5:1836`. */
  origin: string,
  /** Whether other machines can reach the server at all. */
  shared: boolean,
  /** For the host: what became of the saved games, if they were found damaged at the start. */
  rescue?: Problem,
};

/** A value for a const or a parameter, still as text. */
export type Setting = {
  /** The const or parameter. */
  name: string,
  /** A number, a length, `true`, `false` or an enum value's name. */
  value: string,
};

/** Where a [`Guide`] lies. */
export type Shape = { "shape": "area",
  /** Its edge. */
  outline: Polygon,
} | { "shape": "line",
  /** The points that it runs through. */
  points: Array<Point>,
} | { "shape": "ring",
  /** Its middle. */
  centre: Point,
  /** Its radius. */
  radius: Length,
};

/** The body of `POST /api/scenarios/{name}/sheet`, which is answered with a PDF. */
export type SheetQuery = {
  /** The consts that are changed. */
  settings: Array<Setting>,
  /** Texts in place of the scenario's own. Only the host may send any. */
  edits?: Edits,
  /** Whether it is the ruler that is wanted. */
  ruler: boolean,
  /** By default, A4. */
  paper: Paper,
};

/** A team whose seats share secrets; counts [`About::sides`](crate::About::sides). */
export type Side = number;

/** A team. */
export type SideInfo = {
  /** The name in commands. */
  key: string,
  /** The name for people. */
  name: string,
  /** Its bots, the default first. The engine adds [`RANDOM_STYLE`] at the end. */
  styles: Array<Term>,
};

/** How lucky one side has been, leaving out what has been rewound. */
export type SideLuck = {
  /** Over all its rolls. */
  all: Streak,
  /** For each roll, by name. */
  rolls: Array<RollLuck>,
};

/** A solved roll. */
export type Solution = {
  /** The whole distribution. */
  odds: Odds,
  /** For a record, each field's own distribution; otherwise empty. */
  fields: { [key in string]: Odds },
  /** The chance of the condition, if one was given. */
  chance: number | null,
  /** How it was read, if it is an expression. */
  reading: Reading | null,
  /** The best answers to each of its questions, if it has choices. */
  play: Array<PlayTable>,
};

/** The body of `POST /api/lab/solve`. Abandoning the request cancels the work. */
export type SolveQuery = {
  /** A `.dice` file, or an expression. */
  text: string,
  /** The consts that are changed. */
  settings: Array<Setting>,
  /** The roll; by default the only one, or `main`. */
  roll?: string,
  /** Its arguments. Those left out take their defaults. */
  arguments: Array<Setting>,
  /** Whether to work in whole numbers, and give weights. */
  exact?: boolean,
  /** A condition whose chance is wanted, such as `kills >= 3`. */
  chance?: string,
};

/** Part of a text, in UTF-16 code units as JavaScript counts them. */
export type Span = {
  /** Where it begins. */
  from: number,
  /** Where it ends. */
  to: number,
};

/** How much of a move is used. */
export type Spent = {
  /** What the move costs, wheels and bad going included. */
  distance: Length,
  /** What the piece may spend. */
  allowance: Length,
};

/** Where a game has got to. */
export type Stage = {
  /** The turn, from 1; 0 while setting up. */
  turn: number,
  /** The name of the step. */
  step: string,
};

/** How a formed unit is drawn up. Its flag is on the middle stand. */
export type Stands = {
  /** How many stands it is wide. */
  files: number,
  /** How many stands it is deep. */
  ranks: number,
};

/** How things stand, as everyone may know. */
export type Status = {
  /** The turn and step. */
  stage: Stage,
  /** Each seat, in order. */
  seats: Array<SeatStatus>,
  /** Whether the game master has paused the game. */
  paused: boolean,
  /** The pace and the clock. */
  timing: Timing,
  /** How many browsers hold no seat. */
  spectators: number,
  /** The result, once the game is over. */
  outcome: Outcome | null,
  /** Why play cannot go on, if so: a fault in the rules, a full disk, or a record that can only
   * be watched. */
  trouble: string | null,
  /** While dice are called for, the last few lines that the order will add to the log. */
  so_far?: Array<Event>,
};

/** Some throws, against their odds. */
export type Streak = {
  /** How many there were. */
  throws: number,
  /** How many of them were of real dice. */
  real: number,
  /** Of a hundred players who made them, about how many would do worse: 50 is even luck. */
  luckier_than: number,
};

/** What a [`Pen`] makes of its points. */
export type Stroke = { "stroke": "area"
} | { "stroke": "line",
  /** How wide the band is. */
  width: Length,
} | { "stroke": "spot" };

/** What terrain looks like. */
export type Surface = "masonry" | "low_wall" | "timber" | "yard" | "floor" | "roof" | "ditch" | "abatis" | "road" | "water" | "trees" | "fixture" | "hill" | "rough" | "marsh" | "bridge" | "ford" | "building" | "hedge" | "fence" | "field" | "orchard" | "grass" | "sand" | "snow";

/** What a piece looks like. */
export type Symbol = "soldier" | "marksman" | "officer" | "engineer" | "hero" | "gun" | "block" | "marker" | "foot" | "skirmishers" | "archers" | "horse" | "light_horse" | "general" | "caster" | "monster" | "patrol" | "jump_off" | "objective" | "counter" | "vehicle" | "rider" | "tank" | "ship" | "loot" | "smoke" | "wire" | "mines";

/** What a [`Request`] wants. */
export type TableAction = { "type": "hello",
  /** Any of the game's seat tokens and the game master's. With none, this is a spectator. */
  tokens: Array<string>,
} | { "type": "ping"
} | { "type": "preview",
  /** The order. */
  order: Order,
} | { "type": "suggest",
  /** A seat that is being asked. */
  seat: Seat,
  /** The key of one of its side's styles; by default the first. */
  style?: string,
} | { "type": "order",
  /** The order. */
  order: Order,
  /** The `era` of the ask that it answers. */
  era: number,
} | { "type": "undo",
  /** The seat. */
  seat: Seat,
} | { "type": "take_over",
  /** The seat. */
  seat: Seat,
  /** Whether to ask. */
  routine: boolean,
} | { "type": "rename",
  /** The seat. */
  seat: Seat,
  /** Up to 40 characters. */
  name: string,
} | { "type": "throw",
  /** The seat that throws. */
  seat: Seat,
  /** What it throws. */
  handful: Handful,
  /** What the throw is for: up to 80 characters, or empty. */
  purpose: string,
} | { "type": "real_dice",
  /** The seat. */
  seat: Seat,
  /** Whether it does. */
  real: boolean,
} | { "type": "enter_dice",
  /** The seat. */
  seat: Seat,
  /** The call's `id`. */
  call: string,
  /** How the dice fell. */
  fall: Fall,
} | { "type": "luck"
} | { "type": "pause",
  /** Whether the game is to be paused. */
  paused: boolean,
} | { "type": "set_timing",
  /** The new timing. */
  timing: Timing,
} | { "type": "force_default",
  /** A seat that is waited for. */
  seat: Seat,
} | { "type": "hand_over",
  /** The seat. */
  seat: Seat,
  /** Who takes it. */
  holder: Holder,
} | { "type": "edit_offers"
} | { "type": "edit",
  /** The change. */
  edit: Edit,
} | { "type": "rewind_points"
} | { "type": "rewind",
  /** A frame that can be rewound to. */
  frame: number,
};

/** What an [`Act::Target`] is aimed at. */
export type Target = { "piece": PieceId
} | { "feature": FeatureId };

/** A name for scripts, and its meaning for people. */
export type Term = {
  /** The name in commands, JSON and CSV. */
  key: string,
  /** What it means. */
  text: string,
};

/** One shape of terrain. */
export type Terrain = {
  /** What it is made of. */
  surface: Surface,
  /** Its outline. */
  outline: Polygon,
};

/** The body of `POST /api/workshop/{name}/terrain`, which is answered with a list of `Terrain`. */
export type TerrainQuery = {
  /** The table's south-east corner. */
  size: Point,
  /** A built-in theatre's key. */
  theatre: string,
  /** Which table of that theatre. */
  number: number,
};

/** Names a throw by turn, step, seat and count, so that one seat's throws never shift another's. */
export type ThrowId = { turn: number, step: number, seat: Seat, nth: number,
  /** Stands for the rule and the piece, in a game that counts its throws by those. */
  key?: number,
};

/** How a throw compares with the exact odds of its roll. Fractions are in millionths. */
export type ThrowRank = {
  /** The chance of a worse result for the thrower, less that of a better. On average it is 0. */
  edge: number,
  /** The mean of the edge's square, over every result. */
  variance: number,
  /** What is counted: a field's name, an enum's value, `yes` or `total`. */
  counts: string,
  /** How many of that the throw gave. */
  got: number,
  /** How many it gives on average. */
  expected: number,
  /** Whether the other side's die is in it, so that one's good luck is the other's bad. */
  opposed: boolean,
};

/** One throw, as it fell. */
export type Thrown = {
  /** Which throw of the game it was. */
  id: ThrowId,
  /** The roll's name in the rules. */
  roll: string,
  /** Its arguments, in the order that the rules declare them. */
  args: Array<number>,
  /** Who threw. */
  seat: Seat,
  /** The faces, in the order that the roll read them. There are none if only a result was typed. */
  faces: Array<number>,
  /** Its value, or that of each of its fields. */
  result: Array<number>,
  /** Whether they were typed in from real dice. */
  real: boolean,
  /** Whether a player threw them for himself, and the rules never heard of it. */
  aside?: boolean,
  /** How lucky it was, once [`Scenario::ranking`](crate::Scenario::ranking) has been asked. */
  fortune?: ThrowRank,
};

/** How fast a table goes. */
export type Timing = {
  /** How long each picture stays before bots and standing orders go on: 0 to 60,000 ms. */
  pace_ms: number,
  /** How long a person has for a prompt before its default is given: 1 to 86,400 seconds. */
  clock_seconds: number | null,
};

/** What a [`Guide`] means for the player. */
export type Tone = "plain" | "allowed" | "barred";

/** The body of `POST /api/workshop/{name}/trial`. */
export type TrialQuery = {
  /** The scenario's two files. */
  files: ScenarioFiles,
  /** Two pieces, and where they stand. With none, one of each side is set in the middle. */
  pair: [[PieceId, Point], [PieceId, Point]] | null,
};

/** An action, aimed at the other piece if it can be. */
export type TriedAction = {
  /** Whose it is. */
  piece: PieceId,
  /** Its name. */
  text: string,
  /** Whether it is allowed. */
  allowed: boolean,
  /** Its odds; or why it is not allowed. */
  remarks: Array<string>,
};

/** What a table is measured in. */
export type Unit = "inches" | "cm";

/** What a value can be. */
export type Values = { "kind": "number",
  /** The lowest and highest allowed, if there are limits. */
  bounds: [number, number] | null,
} | { "kind": "length",
  /** The shortest and longest allowed, if there are limits. */
  bounds: [number, number] | null,
} | { "kind": "truth"
} | { "kind": "enum",
  /** The names, lowest first. A throw's arguments count this list from 0. */
  choices: Array<string>,
} | { "kind": "items",
  /** One that would do. */
  example: string,
};

/** An earlier state of a scenario's two files. */
export type Version = {
  /** They count from 1. */
  number: number,
  /** When it was kept, in milliseconds since 1970. */
  kept: number,
  /** Why. */
  note: string,
};

/** How much an event matters. */
export type Weight = "detail" | "story" | "headline";

/** A whole table, as one browser may know it. */
export type Welcome = {
  /** The scenario. */
  info: ScenarioInfo,
  /** What there is to draw. */
  scene: Scene,
  /** The log so far. Lines of `detail` go back only to the turn before this; a replay has all. */
  log: Array<Event>,
  /** Where the game master can rewind to, in order. Later ones come as frames. */
  bookmarks: Array<Bookmark>,
  /** How things stand. */
  status: Status,
  /** This browser's own part. */
  you: You,
  /** Those of the tokens sent that open nothing, or no longer do. */
  dead_tokens: Array<string>,
};

/** A scenario as the workshop has it. */
export type Workpiece = {
  /** Its two files. */
  files: ScenarioFiles,
  /** Where its folder is, on the server's machine. */
  folder: string,
  /** The newest first. */
  versions: Array<Version>,
  /** When its photo was laid, if it has one. */
  photo: number | null,
  /** After a save: whether a change from elsewhere was set aside as a version. */
  displaced: boolean,
};

/** What is one browser's own. */
export type You = {
  /** The seats that it holds, in order. */
  seats: Array<YourSeat>,
  /** The links, if it is the game master's. */
  master: Links | null,
};

/** A seat, as its holder knows it. */
export type YourSeat = {
  /** Which seat. */
  seat: Seat,
  /** What it is being asked. A prompt that will pass by itself is not shown. */
  ask: Ask | null,
  /** Its last order, if that can still be taken back. */
  undo: Order | null,
  /** Whether it is asked its routine prompts. */
  routine: boolean,
};
