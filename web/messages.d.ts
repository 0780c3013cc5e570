// Generated from crates/session/src/messages. To renew it:
//   NARABE_WRITE_TYPES=1 cargo test -p narabe-session --lib declarations

declare namespace Wire {

type Action = string;

/**
 * What the moves are weighed for, if not to win.
 */
type Aim = { "to": "balance" }
| { "to": "defend" }
| { "to": "open", rule: OpeningRule, fifths: number | null, after: Array<Action>, };

type Analysis = { depth: number, nodes: number, millis: number,
/**
 * Whether it is an earlier search.
 */
stored: boolean,
/**
 * The best first.
 */
candidates: Array<Candidate>,
/**
 * What it has found out about its aim, in sentences.
 */
remarks: Array<Phrase>,
/**
 * The moves that are proved to hold against the threat.
 */
defences: Array<Point>,
/**
 * The answers to an opening rule's question, the best first.
 */
actions: Array<WeighedAction>, };

type AnalysisRequest = { place: Place,
/**
 * With `only`, defences or an opening, there is a line for each move that they are about.
 */
lines: number, only?: Array<Point>, avoid?: Array<Point>, aim?: Aim, };

/**
 * What an opening rule waits for.
 */
type Asked = { question: Question,
/**
 * The points that may be placed, offered or kept.
 */
points: Array<Point>,
/**
 * The answers that are not points.
 */
actions: Array<Action>, offered: Array<Point>, };

/**
 * All that is needed to draw a position.
 */
type Board = { place: Place,
/**
 * The game's name, as `--game` takes it.
 */
game: string, stones: Array<Stone>, last: Move | null, to_move: Side, forbidden: Array<Forbidden>, end: End | null, opening: OpeningName | null, };

/**
 * Something that a side threatens.
 */
type BoardThreat = { side: Side, kind: ThreatKind,
/**
 * The row's stones, from end to end. A fork has none.
 */
stones: Array<Point>,
/**
 * Where the side would carry it out.
 */
points: Array<Point>, };

/**
 * All that a page must keep to get its game back.
 */
type Bookmark = {
/**
 * The saved game's name, if that holds the game as it stands.
 */
name: string | null,
/**
 * The game itself, in case the storage has refused or lost it.
 */
record: string | null,
/**
 * The series' results before this game.
 */
earlier: Tally,
/**
 * The game's id, which it has before it is saved.
 */
game?: string, paused?: boolean, };

/**
 * A move in minimax's tree. Its value is for the side that makes it.
 */
type Branch = { point: Point, value: number,
/**
 * For a win or a loss, how many more stones are played.
 */
ends_in: number | null, };

type By = "fours" | "threats" | "exact";

/**
 * A move and what should follow it, judged for the side to move.
 */
type Candidate = { line: Array<Move>,
/**
 * The other moves that it stands for, by symmetry.
 */
twins: Array<Point>,
/**
 * From 0 to 1, with a draw as a half.
 */
chance: number,
/**
 * For a forced end, the winner's moves to it: above 0 a win, below 0 a loss.
 */
forced: number | null, };

type Catalogue = {
/**
 * The version of these messages.
 */
version: number, games: Array<GameEntry>, methods: Array<MethodEntry>,
/**
 * The outside engines that the host was given.
 */
outside: Array<Opponent>, shortest_side: number, longest_side: number, most_lines: number,
/**
 * In bytes.
 */
largest_file: number,
/**
 * In characters.
 */
longest_comment: number, };

type Cause = "bad-message" | "too-large" | "busy" | "stale" | "missing" | "occupied" | "forbidden" | "out-of-zone" | "alike" | "not-offered" | "not-allowed" | "over" | "computers-turn" | "does-not-fit" | "bad-variant" | "both-win" | "bad-position" | "unreadable" | "unwritable" | "storage";

/**
 * A point of a heat map.
 */
type Cell = { point: Point, attack: number, defence: number,
/**
 * What the player goes by: for experience their sum, and for the others the higher.
 */
both: number,
/**
 * From 1 to 9, or 0 unless it stands out: on the map of both, of attack and of defence.
 */
grades: [number, number, number], };

/**
 * Something done at the current node.
 */
type Change = { "do": "go", node: number, }
| { "do": "step", to: Toward, }
| { "do": "play", moves: Array<Move>, }
| { "do": "comment", text: string,
/**
 * The comment that the writer saw. Whatever else is there stays.
 */
seen?: string, }
| { "do": "mark", point: Point, shape: Shape, }
| { "do": "rule", rule: Rule, }
| { "do": "promote" }
| { "do": "delete" }
| { "do": "undo" }
| { "do": "redo" };

/**
 * A move of a position on the stack.
 */
type Child = { move: Move, progress: "waiting" | "open" | "done" | "cut", value: string | null,
/**
 * The positions of its subtree, once it is done.
 */
nodes: number, is_best: boolean,
/**
 * The step that shows it.
 */
step: number, };

/**
 * A player's move, and how it came to it.
 */
type Choice = { best: Move, score: number, line: Array<Move>,
/**
 * In sentences. The first names the move.
 */
reasons: Array<Phrase>, grounds: Grounds, };

type ChoiceMade = { seat: number, action: Action, };

/**
 * In milliseconds.
 */
type Clock = { main: number, increment: number, };

/**
 * The choice that settled the colours.
 */
type ColourChoice = {
/**
 * How many moves came before it, and the node of the last of them.
 */
after_move: number, node: number,
/**
 * The colour taken, and its chance.
 */
side: Side, chance: number, label: Label, };

/**
 * One page of a collection's games.
 */
type Contents = { entries: Array<Entry>,
/**
 * How many match the search.
 */
found: number, total: number, };

/**
 * A defect of experience's bare method.
 */
type Defect = { title: Phrase, story: Phrase, point: Point,
/**
 * The position, after the one before the edit if there is one.
 */
boards: Array<Board>,
/**
 * For each of those, the moves of level 1 and level 2.
 */
moves: Array<Array<Point>>, };

type Detail = { "by": "shapes", effect: MoveEffect, }
| { "by": "rules", attack: Array<Fired>, defence: Array<Fired>, }
| { "by": "lines", attack: Array<Live>, defence: Array<Live>, };

type Download = { base64: string,
/**
 * What the format could not hold, in English.
 */
dropped: Array<string>, dropped_phrases: Array<Phrase>, };

/**
 * A move and the repertoire's comment on it. The position that a line starts from has no move.
 */
type DrillNews = { side: Side | null, point: Point | null, comment: string, };

/**
 * Something that the player does in a drill.
 */
type DrillStep = { "do": "play", point: Point, }
| { "do": "show" }
| { "do": "next-line" };

type DrillView = { board: Board,
/**
 * The player's colour.
 */
side: Side, state: "asked" | "missed" | "ended",
/**
 * The moves since the player was last asked.
 */
news: Array<DrillNews>,
/**
 * After a miss: the wrong move, the right ones, and the words for it.
 */
tried: Point | null, shown: Array<Point>, correction: Phrase | null,
/**
 * How many positions are due, new and learned, and the words for it.
 */
due: number, new: number, learned: number, standing: Phrase,
/**
 * The answers of this sitting.
 */
right: number, missed: number,
/**
 * Why progress could not be read or saved.
 */
trouble: Array<Phrase>, };

/**
 * How a game ended on the board.
 */
type End = { winner: Side | null,
/**
 * The winning row from end to end, if there is one.
 */
row: Array<Point>, foul: Foul | null, };

type Entry = {
/**
 * From 0.
 */
index: number, facts: Facts, moves: number, opening: OpeningName | null,
/**
 * Why it cannot be read, in English.
 */
broken: string | null, broken_phrase: Phrase | null, };

/**
 * A message to the page. A reply also carries its request's `id`, and `more` unless it is the last.
 */
type Event = { "type": "done" }
| { "type": "refused", refusal: Refusal, }
| { "type": "catalogue", catalogue: Catalogue, }
| { "type": "openings", rules: Array<OpeningRule>, }
| { "type": "board", board: Board, link: string, }
| { "type": "forecast", forecast: Forecast, }
| { "type": "table", table: TableView, }
| { "type": "hint", actions: Array<Action>, effect: MoveEffect | null, reasons: Array<Phrase>, }
| { "type": "recalled", recalled: Recalled, }
| { "type": "games", games: Games, }
| { "type": "backup", text: string, damaged: number, }
| { "type": "restored", restored: Restored, }
| { "type": "weights-file", text: string, }
| { "type": "heat", cells: Array<Cell>, }
| { "type": "choice", choice: Choice, }
| { "type": "inspection", inspection: Inspection, }
| { "type": "threats", threats: Array<BoardThreat>, }
| { "type": "branches", branches: Array<Branch>, cut_short: boolean, }
| { "type": "exhibits", exhibits: Exhibits, }
| { "type": "frame", frame: Frame, }
| { "type": "win-table", board: Board, lines: Array<TableLine>, }
| { "type": "analysis", analysis: Analysis, }
| { "type": "opinion", opinion: Opinion, }
| { "type": "proof", proof: Proof, }
| { "type": "stored", analysis: Analysis | null, proofs: Array<Proof>, }
| { "type": "study", study: StudyView, }
| { "type": "studies", studies: Studies, }
| { "type": "contents", contents: Contents, }
| { "type": "download", download: Download, }
| { "type": "exploration", exploration: Exploration, }
| { "type": "players", names: Array<string>, }
| { "type": "database-game", record: string, moves: number, }
| { "type": "imports", holdings: Holdings, variants: Array<HeldVariant>, }
| { "type": "import", import: ImportView, }
| { "type": "lessons", lessons: LessonList, }
| { "type": "lesson", lesson: LessonView, }
| { "type": "terms", terms: Array<TermView>, false_friends: Phrase, }
| { "type": "review", review: ReviewView, }
| { "type": "tried", judged: Judged, }
| { "type": "summary", summary: SummaryView, }
| { "type": "drill", drill: DrillView, }
| { "type": "harvest", found: number, added: number, }
| { "type": "training", training: Training, };

/**
 * A search of minimax's that is worth a look.
 */
type Example = { title: Phrase, place: Place, only: Array<Point>, };

/**
 * What there is to see without setting up a position.
 */
type Exhibits = { examples: Array<Example>, defects: Array<Defect>, };

/**
 * All that is known of a position. Its points are in the orientation that was asked about.
 */
type Exploration = {
/**
 * The games whose main line passes through it.
 */
results: Results,
/**
 * The most played first, and then the most promising.
 */
moves: Array<ExploredMove>,
/**
 * What the libraries and the games' notes say of it.
 */
comment: string | null,
/**
 * Labels on points that are none of the moves.
 */
labels: [Point, string][],
/**
 * The newest of the games.
 */
recent: Array<FoundGame>,
/**
 * The whole name of the filter's player, unless there is no such player.
 */
player: string | null, };

/**
 * A move, with all others that lead to the same position.
 */
type ExploredMove = {
/**
 * The one that stands for them.
 */
play: Move,
/**
 * The others.
 */
twins: Move[],
/**
 * The games that went on with it.
 */
results: Results,
/**
 * A library's text on its point, or a position database's verdict.
 */
label: string | null,
/**
 * The mover's chance after it, from 0 to 1.
 */
chance: number | null, };

/**
 * A format to save in, named by its extension.
 */
type Export = "sgf" | "psq" | "lib" | "db" | "txt" | "png" | "svg" | "gif" | "gif-to-here";

/**
 * What a record says of its game.
 */
type Facts = { black: string | null, white: string | null, event: string | null, date: string | null, result: Outcome | null, };

type FailedPuzzle = { id: string, number: number, grade: Grade, best: Finish, };

type FaultExample = {
/**
 * Which of the summary's games, from 0.
 */
game: number, number: number,
/**
 * A choice of colour has none.
 */
played: Move | null, };

type FaultGroup = { theme: Phrase | null, count: number, games: number, examples: Array<FaultExample>, };

type Feedback = { "was": "right", defence: Point, }
| { "was": "wrong", tried: Point, defence: Point | null, }
| { "was": "hint", point: Point, }
| { "was": "punished", tried: Point, line: Array<Point>, }
| { "was": "delayed", tried: Point, block: Point, };

/**
 * Which puzzles to train on.
 */
type Filter = { rule: Rule | null, grade: Grade | null,
/**
 * Only those from the player's own games.
 */
own: boolean,
/**
 * Only those that were tried, and never solved without help.
 */
failed?: boolean,
/**
 * Without it, only wins.
 */
goals?: Goals, theme?: Theme | null, };

type Finish = "failed" | "helped" | "solved";

/**
 * A rule of thumb that fired.
 */
type Fired = { rule: RuleOfThumb, phrase: Phrase, times: number, points: number, };

type Forbidden = { point: Point, foul: Foul, };

/**
 * What a set-up would bring.
 */
type Forecast = {
/**
 * With `auto`, the even opponent.
 */
guest: Opponent,
/**
 * How its level plays.
 */
about: Phrase | null,
/**
 * Why a person's game against the computer would not be rated.
 */
unrated: Phrase | null, };

type Foul = "overline" | "double-four" | "double-three";

/**
 * A game in a list.
 */
type FoundGame = {
/**
 * No other game of this database ever has it.
 */
id: number, black: string | null, white: string | null, event: string | null, date: string | null, result: Winner | null, moves: number,
/**
 * The move that it went on with.
 */
next: Move | null, };

/**
 * A search at one of its steps. Values are for MAX, who moves at the root.
 */
type Frame = { iq: number, step: number, last_step: number,
/**
 * The current position.
 */
board: Board,
/**
 * From the root to the current position.
 */
stack: Array<Ply>,
/**
 * Whether the current position's value passes up at this step.
 */
passes_up: boolean, words: Array<Phrase>,
/**
 * The positions entered so far, and in the whole search.
 */
visited: number, nodes: number,
/**
 * The positions saved so far, and those of the plain recursion. Null past a million.
 */
saved: number | null, plain_nodes: number | null,
/**
 * The steps to jump to.
 */
over: number | null, back_over: number | null, out: number | null, next_cut: number | null, previous_cut: number | null,
/**
 * The whole tree's first plies. For each position in the order of visits: its ply, the steps
 * that enter and leave it, and 1 if moves are cut there.
 */
outline: Array<Array<number>>, };

/**
 * What a person does in a game.
 */
type GameCommand = { "do": "play", move: Move, }
| { "do": "choose", action: Action, }
| { "do": "undo" }
| { "do": "redo" }
| { "do": "resign" }
| { "do": "rematch" }
| { "do": "pause", paused: boolean, }
| { "do": "move-now" }
| { "do": "take-back" }
| { "do": "play-on" };

type GameEntry = { name: string, variant: Variant,
/**
 * The lengths of a winning row that its rule can be played with.
 */
connects: Array<number>, };

/**
 * How a game begins.
 */
type GameSetup = { start: Place, host: Opponent, guest: Opponent, host_side: Side, opening: OpeningRule, clock: Clock | null,
/**
 * The guest's level is chosen for an even game, whichever is named.
 */
auto?: boolean, coach?: boolean, };

/**
 * Where a reviewed game is, as `open` takes it.
 */
type GameSource = { "from": "saved", name: string, }
| { "from": "collection", index: number, };

type Games = {
/**
 * One page of them, the newest first.
 */
games: Array<PastGame>, total: number, tallies: Array<Standing>, ratings: Array<RatingView>,
/**
 * Why some results of rated games could not be read.
 */
rating_damage: Array<Phrase>,
/**
 * How many files could not be read.
 */
damaged: number, };

/**
 * Which games count.
 */
type GamesFilter = { player: string | null, color: Side | null, since: number | null, };

/**
 * What a page can export games as.
 */
type GamesFormat = "sgf" | "tree" | "lib" | "db";

type Goal = "win" | "defence";

type Goals = "both" | "wins" | "defences";

type Grade = "beginner" | "easy" | "medium" | "hard" | "master";

type Grounds = { "method": "engine", depth: number, nodes: number, candidate: Candidate, effect: MoveEffect | null, }
| { "method": "minimax", depth: number, cut_short: boolean, branches: Array<Branch>, }
| { "method": "experience", duty: Priority | null, guesses: Array<Guess>, weights: Array<Weight>, file: string, }
| { "method": "wintable", plan: Plan, winning_lines: number, };

/**
 * A move that experience looked ahead from.
 */
type Guess = { line: Array<Point>, outlook: "wins" | "balance" | "loses",
/**
 * The plies to the end, or the balance.
 */
amount: number, };

/**
 * A game that the database has games or libraries of.
 */
type HeldVariant = {
/**
 * Its name, as `--game` takes it.
 */
game: string, variant: Variant, };

/**
 * What a database holds.
 */
type Holdings = {
/**
 * All its games, each counted once.
 */
games: number,
/**
 * How many of them are the person's own saved games.
 */
saved: number,
/**
 * The oldest first.
 */
imports: Array<ImportEntry>, };

/**
 * What an import has done so far.
 */
type ImportCounts = {
/**
 * The games that were new.
 */
games: number,
/**
 * The games that were there already.
 */
duplicates: number,
/**
 * The libraries and position databases.
 */
libraries: number,
/**
 * About how many bytes of the files are done.
 */
bytes: number, };

/**
 * A file or a folder that was imported.
 */
type ImportEntry = {
/**
 * No other import of this database ever has it.
 */
id: number,
/**
 * Its path, or on the page its name.
 */
name: string,
/**
 * Its games, with those that another import has too.
 */
games: number,
/**
 * Its libraries and position databases.
 */
libraries: number,
/**
 * If not, it was interrupted, and can be run again.
 */
finished: boolean, };

/**
 * A file from a page.
 */
type ImportFile = {
/**
 * Its name, or in a folder that was chosen, its path from that folder's name on.
 */
path: string, base64: string, };

/**
 * How far an import has got. What was skipped comes with the last reply.
 */
type ImportView = { counts: ImportCounts, skipped: number,
/**
 * The first of those.
 */
reasons: Array<SkippedGame>,
/**
 * If not, the database lasts only as long as its host.
 */
is_kept: boolean, };

/**
 * What lies behind one point's scores.
 */
type Inspection = { point: Point,
/**
 * Why the mover may not play there.
 */
foul: Foul | null, totals: Totals,
/**
 * What a stone there would do.
 */
reasons: Array<Phrase>, detail: Detail, };

type Judged = { number: number,
/**
 * The move's node, and the one before it.
 */
node: number, parent: number, side: Side, played: Move,
/**
 * The mover's chances, from 0 to 1.
 */
before: number, after: number, label: Label,
/**
 * Whether too little chance was left for any move to be a fault.
 */
already_lost: boolean,
/**
 * The other side's reply, if a remark speaks of it.
 */
reply: Point | null,
/**
 * The better move and what follows it, unless the move is the best.
 */
better: Array<Move>, remarks: Array<RemarkView>, };

type Label = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/**
 * A kind of work, of which a session has one at a time: a new job ends the one before it.
 */
type Lane = "hint" | "engine" | "minimax" | "experience" | "wintable" | "unfold" | "step" | "analyse" | "solve" | "review" | "summary" | "try" | "harvest" | "puzzle" | "export" | "explore" | "players" | "database-game" | "imports" | "import" | "export-games";

type LessonList = { all: Array<ListedLesson>,
/**
 * The index of the first that is not finished.
 */
due: number | null,
/**
 * Why progress cannot be read.
 */
trouble: Phrase | null, };

type LessonView = { listed: ListedLesson,
/**
 * How many lessons there are.
 */
total: number, text: Phrase,
/**
 * From 1.
 */
position: number, task: Phrase,
/**
 * The learner's colour, unless the task is to choose one.
 */
side: Side | null,
/**
 * The position, with the right moves so far and their replies.
 */
board: Board,
/**
 * Whether marks on the forbidden points would give the answer away.
 */
hides_fouls: boolean,
/**
 * The point that is asked about.
 */
marked: Point | null,
/**
 * They are answered by their numbers, from 1. If there are none, the answer is a point.
 */
choices: Array<Phrase>, has_hint: boolean, hint: Point | null,
/**
 * What the last answer came to.
 */
verdict: "wrong" | "aside" | "goes-on" | "done" | null, said: Array<Phrase>,
/**
 * The last answer and what came of it, if that was taken back.
 */
refutation: Board | null,
/**
 * How many of the refutation's moves, or else of the board's, the last answer brought.
 */
new_moves: number,
/**
 * The two ends of each row that the words are about.
 */
rows: Array<Array<Point>>,
/**
 * There is none at the lesson's end.
 */
next_position: number | null, next_lesson: string | null,
/**
 * Why progress cannot be read or saved.
 */
trouble: Phrase | null, };

type ListedLesson = { name: string,
/**
 * From 1.
 */
number: number, chapter: Phrase, title: Phrase,
/**
 * Whether each position has been solved.
 */
solved: Array<boolean>,
/**
 * From 1 to 3, or 0 until all have been.
 */
stars: number,
/**
 * Its first position.
 */
picture: Board, };

/**
 * A line on which a side can still win.
 */
type Live = { points: Array<Point>, stones: number, weight: number, };

type Mark = { point: Point, shape: Shape, label: string | null, };

type Method = "engine" | "minimax" | "experience" | "wintable";

type MethodEntry = { method: Method,
/**
 * The highest level. The lowest is 1.
 */
levels: number, usual: number,
/**
 * A few words for each level.
 */
level_names: Array<Phrase>, };

type Move = string;

/**
 * What the mover's stone on a point makes, and what the other side's would have made there.
 */
type MoveEffect = { makes: Threat, stops: Threat, };

/**
 * One of the 26 openings.
 */
type OpeningName = { code: string, name: Phrase, };

type OpeningRule = "free" | "pro" | "long-pro" | "swap" | "swap2" | "rif" | "yamaguchi" | "soosorv-8" | "taraguchi-10";

/**
 * An outside engine's move, and what it said of it.
 */
type Opinion = { line: Array<Move>,
/**
 * On its own scale.
 */
score: string | null, depth: number | null, nodes: number | null, };

type Opponent = string;

/**
 * A game's result, on the board or off it.
 */
type Outcome = { winner: Side | null, by: "board" | "resignation" | "time" | "forfeit", };

type PastGame = { name: string,
/**
 * In milliseconds since 1970.
 */
modified: number, board: Board, host: Opponent, guest: Opponent, host_side: Side, result: Outcome | null,
/**
 * All that were played, those before an edit too.
 */
moves: number, changed_weights: boolean, };

/**
 * A reason, a refusal or a part of one.
 */
type Phrase = { key: string,
/**
 * All of it in English.
 */
text: string,
/**
 * A string is the same in every language.
 */
args: Record<string, string | number | Phrase>, };

/**
 * A position: set-up stones, whose turn it is after them, and the moves from there.
 */
type Place = { variant: Variant, black: Array<Point>, white: Array<Point>, first: Side, moves: Array<Move>, };

type Plan = "attack" | "defend";

type Player = string;

/**
 * A position on the stack.
 */
type Ply = { move: Move | null, alpha: number | null, beta: number | null,
/**
 * Its value or its best so far, such as `3` or `≤0`.
 */
value: string | null, children: Array<Child>, };

type Point = string;

type Priority = "win" | "block-four" | "open-four" | "answer-three";

type Progress = { grade: Grade, solved: number, failed: number, total: number, };

type Proof = { by: By, result: "win" | "none" | "draw" | "loss" | "unknown", line: Array<Move>, nodes: number, };

type PuzzleView = { id: string,
/**
 * Its place in the whole list, from 1.
 */
number: number, board: Board, solver: Side, goal: Goal, by: By, rating: number,
/**
 * They would give it away, so there are none until the attempt is over.
 */
themes: Array<Theme>,
/**
 * How many steps of the hint for this move were taken, and the corners of the second's region.
 */
hints: number, region: [Point, Point] | null, grade: Grade, task: Phrase, moves_left: number,
/**
 * Whether this attempt has had a hint or a wrong move.
 */
helped: boolean, finish: Finish | null,
/**
 * The best of all finished attempts.
 */
best: Finish | null,
/**
 * What came of the last thing done: as marks for the board, and as a sentence.
 */
feedback: Feedback | null, said: Phrase | null, };

type Question = { "ask": "stone", within: number | null, outside: number | null, }
| { "ask": "choice" }
| { "ask": "number" }
| { "ask": "offer", number: number, of: number, }
| { "ask": "keep" };

/**
 * The rating at one game.
 */
type RatingView = { game: string,
/**
 * Two times in three it is off by less than this.
 */
deviation: number, games: number,
/**
 * The rating after each of the latest games. The last is the present one.
 */
history: Array<number>, };

type Recalled = { ply: number, move: Move, side: Side,
/**
 * Who chose it, if anyone did.
 */
by: Opponent | null, origin: "start" | "person" | "rule" | "opening" | "thought" | "forgotten" | "outside",
/**
 * In sentences. The first names the move, and who or what chose it.
 */
reasons: Array<Phrase>,
/**
 * The thought that made the move, if one did.
 */
choice: Choice | null,
/**
 * With a thought, that player's map of the position before the move.
 */
cells: Array<Cell>,
/**
 * The changed weights that it scored by.
 */
weights: Partial<Record<RuleOfThumb, number>>, };

/**
 * Why a request was refused. It changed nothing.
 */
type Refusal = { cause: Cause,
/**
 * The cause and the place, in English.
 */
message: string, phrase: Phrase, point: Point | null, foul: Foul | null, };

/**
 * A remark on a move. Its `kind` tells which of the other fields it has.
 */
type RemarkView = { kind: string,
/**
 * In English.
 */
text: string, phrase: Phrase,
/**
 * A row's stones, or the point that makes `threat`.
 */
points: Array<Point>,
/**
 * Whether it gives away the better move.
 */
tells_answer: boolean, is_open_three: boolean, threat: Threat | null, foul: Foul | null, win: Win | null, };

/**
 * A message from the page. It also carries an `id`, which its replies repeat.
 */
type Request = { "type": "hello" }
| { "type": "openings", variant: Variant, }
| { "type": "show", place: Place, }
| { "type": "follow", link: string, }
| { "type": "stop", lane: Lane, }
| { "type": "forecast", setup: GameSetup, }
| { "type": "new-game", setup: GameSetup, }
| { "type": "resume", bookmark: Bookmark, }
| { "type": "act", deed: GameCommand,
/**
 * How many steps the page knows of. At any other count a move is stale.
 */
after: number,
/**
 * The game that the page means. With it, any command can be stale.
 */
game?: string, }
| { "type": "hint" }
| { "type": "recall",
/**
 * From 0, among the moves of the table's place.
 */
ply: number, }
| { "type": "delete-game", name: string, }
| { "type": "games", skip: number, }
| { "type": "backup",
/**
 * What the page keeps for itself, to be carried along.
 */
page: Record<string, string>, }
| { "type": "restore", base64: string, }
| { "type": "weigh", weights: Partial<Record<RuleOfThumb, number>>, }
| { "type": "weights-file", weights: Partial<Record<RuleOfThumb, number>>, player: Player, }
| { "type": "explain", place: Place, player: Player, weights?: Partial<Record<RuleOfThumb, number>>, }
| { "type": "inspect", place: Place, player: Player, point: Point, weights?: Partial<Record<RuleOfThumb, number>>, }
| { "type": "threats", place: Place, }
| { "type": "unfold", place: Place, depth: number, path: Array<Point>, }
| { "type": "exhibits" }
| { "type": "step" } & StepRequest | { "type": "win-table", place: Place, }
| { "type": "analyse" } & AnalysisRequest | { "type": "consult", place: Place, engine: Opponent, }
| { "type": "stored", place: Place, lines: number, }
| { "type": "solve", place: Place, by: By, }
| { "type": "open", source: Source, }
| { "type": "search", text: string, skip: number, }
| { "type": "study", change: Change, ticket?: Ticket, }
| { "type": "studies", text: string, skip: number, }
| { "type": "rename-study",
/**
 * Without it, the open record is meant.
 */
name?: string, to: string, }
| { "type": "delete-study", name: string, }
| { "type": "export", format: Export,
/**
 * A position to export instead of the study.
 */
place?: Place, }
| { "type": "explore", place: Place, filter: GamesFilter,
/**
 * How many of the games to list.
 */
listed: number, }
| { "type": "players", text: string, }
| { "type": "database-game", game: number, place: Place, }
| { "type": "imports" }
| { "type": "import", files: Array<ImportFile>,
/**
 * For the records that name none.
 */
rule: Rule,
/**
 * Whether more of the last file's folder is to come.
 */
goes_on: boolean, }
| { "type": "remove-import", import: number, }
| { "type": "export-games", format: GamesFormat, filter: GamesFilter,
/**
 * Its variant is that of a tree.
 */
place: Place,
/**
 * Whether only the games that pass through the place are wanted.
 */
here: boolean, }
| { "type": "review" }
| { "type": "try-again", number: number, move: Move, }
| { "type": "annotate" }
| { "type": "harvest" }
| { "type": "review-saved" }
| { "type": "review-collection",
/**
 * Only this player's games and moves.
 */
player: string | null, }
| { "type": "lessons" }
| { "type": "lesson",
/**
 * Its name, or its number.
 */
name: string,
/**
 * From 1. Without one it is the first that is not solved.
 */
position: number | null, }
| { "type": "lesson-answer",
/**
 * A point or a choice's number, or none to take a hint.
 */
answer: string | null, }
| { "type": "terms" }
| { "type": "drill",
/**
 * The player's colour. Without one it is Black, unless only White has moves to find.
 */
side: Side | null, }
| { "type": "drill-step", step: DrillStep, }
| { "type": "puzzle", filter: Filter, puzzle: string | null, }
| { "type": "puzzle-move", point: Point, }
| { "type": "puzzle-hint" }
| { "type": "puzzle-clue" }
| { "type": "give-up" };

/**
 * What restoring a backup added.
 */
type Restored = {
/**
 * New games.
 */
games: number,
/**
 * Games that were there already.
 */
known_games: number,
/**
 * New results of rated games.
 */
results: number,
/**
 * New studies.
 */
studies: number,
/**
 * New puzzles of the player's own.
 */
puzzles: number,
/**
 * New finished attempts at puzzles.
 */
attempts: number,
/**
 * New answers in drills.
 */
answers: number,
/**
 * New solved positions of lessons.
 */
lessons: number,
/**
 * New stored searches and proofs.
 */
analyses: number,
/**
 * What a page kept for itself.
 */
page: Record<string, string>, };

/**
 * Games, and how they ended. Those with no known result count only in `games`.
 */
type Results = { games: number, black: number, white: number, draws: number, };

type ReviewView = {
/**
 * In playing order. A game is judged from its end.
 */
moves: Array<Judged>,
/**
 * How many earlier moves are still to be judged.
 */
pending: number,
/**
 * Black's and White's, from 0 to 100.
 */
accuracy: [number | null, number | null],
/**
 * The number of the move that decided the game.
 */
turning_point: number | null,
/**
 * How many of the first moves were an opening rule's, and are not judged.
 */
opening_stones: number, choice: ColourChoice | null, };

type ReviewedGame = { source: GameSource,
/**
 * Black's and White's.
 */
players: [string | null, string | null], accuracy: [number | null, number | null], opening: OpeningName | null, };

/**
 * A study, or whatever else a page had open.
 */
type Revisit = { name?: string,
/**
 * Without it, a study opens at its last change.
 */
trail?: string,
/**
 * The last `backup`, if the record was not kept or could not be saved.
 */
copy?: string,
/**
 * The tickets of the changes that were sent and never answered.
 */
pending?: Array<number>, };

type Rule = "gomoku" | "standard" | "renju" | "caro" | "caro-overlines" | "omok";

type RuleOfThumb = "edge" | "enemy_near" | "own_near" | "own_adjacent" | "blocked_three" | "open_three" | "blocked_four" | "open_four" | "win" | "three_three" | "four_three" | "four_four";

type SeatView = { sitter: Opponent, side: Side, acts: boolean,
/**
 * The milliseconds on its clock.
 */
left: number | null, ticking: boolean, changed_weights: boolean, };

type Shape = "circle" | "square" | "triangle" | "cross" | "label";

type Side = "black" | "white";

type SkippedGame = { file: string, game: number | null, reason: Phrase, };

/**
 * Where a record comes from.
 */
type Source = { "from": "file", name: string, base64: string, }
| { "from": "collection", index: number, }
| { "from": "saved", name: string, }
| { "from": "place", place: Place,
/**
 * Whether it is somebody's work, and so a study from the start.
 */
keep?: boolean, }
| { "from": "game", record: string, moves: number, }
| { "from": "link", link: string, }
| { "from": "backup", record: string, path: Array<number>, }
| { "from": "study" } & Revisit;

/**
 * The person's results at one game against one opponent.
 */
type Standing = { game: string, variant: Variant, opponent: Opponent, changed_weights: boolean, tally: Tally, };

/**
 * A search, and one of its steps.
 */
type StepRequest = { place: Place,
/**
 * Without one, it suits the number of cells.
 */
iq: number | null, pruning: "none" | "alpha-beta" | "full",
/**
 * If there are any, the only cells that either side may play.
 */
only: Array<Point>,
/**
 * From 0. Any step past the last is the last.
 */
step: number, };

type Stone = { point: Point, side: Side,
/**
 * From 1. A set-up stone has none.
 */
number: number | null, };

/**
 * One page of the studies, the latest first.
 */
type Studies = { studies: Array<StudyEntry>,
/**
 * How many match the search.
 */
found: number, total: number, };

type StudyEntry = { name: string,
/**
 * In milliseconds since 1970.
 */
modified: number, };

type StudyView = { board: Board, node: number,
/**
 * Which child leads here at each node from the root.
 */
path: Array<number>,
/**
 * The way here in words, which `open` takes back.
 */
trail: string, comment: string, marks: Array<Mark>, tree: Array<TreeNode>,
/**
 * The last node of the main line.
 */
end: number,
/**
 * Changes only when the main line's moves or the rule do.
 */
main_line: number, facts: Facts, link: string,
/**
 * If not, the board's rule is a guess, and play may go on past a five or a foul.
 */
rule_is_named: boolean,
/**
 * How many games the last collection has.
 */
collection: number,
/**
 * The study's name, or the one that the record will get.
 */
name: string,
/**
 * Whether the record is a study yet.
 */
is_kept: boolean,
/**
 * Why its last change is not saved.
 */
trouble: Phrase | null,
/**
 * How many changes can be undone, and redone.
 */
undos: number, redos: number,
/**
 * Whether an `undo` without a ticket would be served.
 */
can_undo: boolean,
/**
 * The record as SGF, after a change. It is empty if the record is too large.
 */
backup: string | null,
/**
 * What the reader has to say of a record that has just been opened.
 */
warnings: Array<Phrase>,
/**
 * After `open`, the last of the pending changes that had been made.
 */
done: number | null, };

/**
 * The figures of a colour, a player, or an opening with a colour.
 */
type SummaryRow = { side: Side | null, player: string | null, opening: OpeningName | null, games: number, wins: number, losses: number, draws: number, accuracy: number | null, };

type SummaryView = {
/**
 * Those that are done.
 */
games: Array<ReviewedGame>, pending: number,
/**
 * Whether there were more games than a page reviews.
 */
is_cut: boolean, accuracy: number | null, sides: Array<SummaryRow>, players: Array<SummaryRow>, openings: Array<SummaryRow>,
/**
 * Mistakes and blunders by what they come down to, the commonest first.
 */
faults: Array<FaultGroup>,
/**
 * Each mistake that was made in the same position of several games.
 */
repeated: Array<FaultGroup>, };

/**
 * A line of the win table. Each pair is Black's and White's.
 */
type TableLine = { points: Array<Point>, counts: Array<number>,
/**
 * What it adds to each of its empty cells, or null where it is dead.
 */
weights: Array<number | null>, };

type TableView = {
/**
 * The game's id. A rematch has another.
 */
game: string, board: Board, setup: GameSetup,
/**
 * The host, then the guest.
 */
seats: [SeatView, SeatView],
/**
 * How many steps have been taken: moves, choices, edits and a resignation.
 */
steps: number,
/**
 * Until a person takes a step, nothing is timed, saved or counted.
 */
begun: boolean, awaits_person: boolean, asked: Asked | null,
/**
 * The choices made in the opening.
 */
choices: Array<ChoiceMade>, choice_reasons: Array<Phrase>, result: Outcome | null, can_undo: boolean, can_redo: boolean, can_pass: boolean,
/**
 * The seat that `resign` would resign.
 */
resigner: 0 | 1 | null,
/**
 * The computer's last move, as `recall` counts it.
 */
last_computer_ply: number | null, paused: boolean,
/**
 * Why an outside engine has not moved. `move-now` asks it again.
 */
failure: Phrase | null,
/**
 * What the person's last move overlooks. The game waits for `take-back` or `play-on`.
 */
warning: WarningView | null,
/**
 * What the game does or has done to the person's rating.
 */
rating: Phrase | null,
/**
 * The host's results in this series.
 */
tally: Tally, bookmark: Bookmark,
/**
 * Whether the storage refuses a game of this series. The bookmark still holds this one.
 */
unsaved: boolean,
/**
 * Why, in English, once.
 */
trouble: string | null, trouble_phrase: Phrase | null, };

/**
 * Its counts are narrow, so that none that a page sends back can overflow a sum.
 */
type Tally = { wins: number, losses: number, draws: number, };

type TermView = { name: string,
/**
 * The ways to write it, with `|` between them. The first is its title.
 */
spellings: Phrase, meaning: Phrase, board: Board,
/**
 * The two ends of each three and four that the first move makes.
 */
rows: Array<Array<Point>>,
/**
 * The name of the lesson that teaches it.
 */
lesson: string, lesson_title: Phrase | null, };

type Theme = "five" | "open-four" | "double-four" | "four-three" | "double-three" | "fours" | "threats" | "quiet" | "forbidden" | "block-four" | "block-three" | "which-end" | "counter-threat";

type Threat = "none" | "two" | "closed-three" | "double-two" | "three" | "three-two" | "double-three" | "four" | "four-two" | "four-three" | "open-four" | "double-four" | "five";

type ThreatKind = "one-short" | "open-three" | "double-four" | "four-three" | "double-three" | "fork";

/**
 * What lets a page send changes ahead of their replies, and again after a lost connection.
 */
type Ticket = {
/**
 * Drawn at random.
 */
number: number,
/**
 * The node that the page shows. Without it, the change follows on from the one before.
 */
node: number | null, };

/**
 * A point's scores, as a cell has them. A forbidden point has them too.
 */
type Totals = { attack: number, defence: number, both: number, };

type Toward = "start" | "back" | "forward" | "end" | "previous-variation" | "next-variation";

type Training = {
/**
 * There is none if the filter lets none through.
 */
puzzle: PuzzleView | null,
/**
 * Each grade of the filter's rule.
 */
progress: Array<Progress>,
/**
 * Those of the filter's rule that were tried, and never solved without help.
 */
failed: Array<FailedPuzzle>,
/**
 * The player's puzzle rating, and what the puzzle that was just finished did to it.
 */
rating: number, rating_change: number | null,
/**
 * Why progress cannot be read or saved, in English.
 */
trouble: string | null, trouble_phrase: Phrase | null, };

type TreeNode = { node: number,
/**
 * The first node of the list has none. A parent comes before its children, the main one first.
 */
parent: number | null,
/**
 * How many moves lead here.
 */
number: number, move: Move | null, side: Side | null,
/**
 * The start of its comment, which ends in `…` if there is more.
 */
comment: string,
/**
 * Whether some of its children are left out.
 */
hides: boolean, };

/**
 * A game that can be played.
 */
type Variant = { rule: Rule, width: number, height: number, connect: number, };

type WarningView = { reason: Phrase,
/**
 * The row that the win starts from.
 */
stones: Array<Point>,
/**
 * The opponent's win from the board as it stands, or the person's own that was missed.
 */
line: Array<Move>, missed: boolean, };

type WeighedAction = { action: Action,
/**
 * For the player who takes it.
 */
chance: number, };

type Weight = { rule: RuleOfThumb, phrase: Phrase, weight: number, usual: number, };

type Win = { winner: Side, by: By | null, moves: number, line: Array<Move>, };

/**
 * How a game ended.
 */
type Winner = "black" | "white" | "draw";

}
