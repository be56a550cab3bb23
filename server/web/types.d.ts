// Generated from console/src/view. To write it again, run
// WARDROOM_WRITE_TYPES=1 cargo test -p wardroom-console --lib typescript

export type Abort = "alone" | "offer" | "offered" | "accept";

export type Activity = "free" | "waiting" | "playing" | "watching";

export type Advice = { "kind": "new_game", rules: Rules, } | { "kind": "call", odds: Odds, } | { "kind": "sunk", shots: number, };

export type Answer = { "kind": "commands", commands: Array<HelpEntry>, } | { "kind": "options", options: Array<OptionField>, } | { "kind": "games", games: Array<GameDescription>, } | { "kind": "rules", game: GameView, } | { "kind": "board", header: MatchHeader, game: GameView, } | { "kind": "look", header: MatchHeader, look: Look, } | { "kind": "fair_play", ending: Ending, } | { "kind": "adviser_help", is_salvo: boolean, } | { "kind": "adviser_look", areas: Array<Area>, size: number, board: Board, } | { "kind": "length_assumed", ship: ShipKind, other_length: number, };

export type Area = { "kind": "cell", "at": Cell } | { "kind": "row", "at": number } | { "kind": "column", "at": number };

export type Argument = { "kind": "none" } | { "kind": "optional", "placeholder": string } | { "kind": "required", "placeholder": string } | { "kind": "switch" } | { "kind": "unlisted" } | { "kind": "game" } | { "kind": "game_and_options" };

export type Arrival = "starting" | "late" | "resuming" | "watching" | "replaying";

export type Audience = "lobby" | "table" | "nobody";

export type Autopilot = "off" | "paced" | "skipping";

export type BattleshipsEvent = { "kind": "placing_began", } | { "kind": "anchored", at: Cell, } | { "kind": "draft_changed", change: DraftChange, } | { "kind": "placed", by: Side, } | { "kind": "accepted", is_sealed: boolean, } | { "kind": "battle_began", } | { "kind": "countdown", by: Side, seconds: number, } | { "kind": "fired", by: Side, shots: Array<Shot>, } | { "kind": "hint", odds: Odds, } | { "kind": "review" } & Review;

export type BattleshipsPosition = { rules: Rules, 
/**
 * Each side's own fleet, with the shots fired at it.
 */
boards: Sides<Board>, 
/**
 * Set while the viewer places a fleet. Its ships so far are on the near board.
 */
draft: Draft | null, last_to_fire: Side | null, 
/**
 * How many cells the viewer must pick now; 0 outside their turn.
 */
shots_to_fire: number, allows_hints: boolean, };

export type BattleshipsTurn = { "action": "place", ship: ShipKind, } | { "action": "row", ship: ShipKind, size: number, } | { "action": "column", ship: ShipKind, size: number, } | { "action": "direction", from: Cell, } | { "action": "ready" } | { "action": "accept" } | { "action": "fire", shots: number, };

export type Board = { is_placed: boolean, 
/**
 * `None` while the fleet is hidden from the viewer.
 */
ships: Array<Ship> | null, 
/**
 * In the order fired.
 */
shots: Array<Shot>, 
/**
 * How many of those were fired in the latest turn.
 */
volley_size: number, 
/**
 * Known to be water, because they touch a wreck where ships may not touch.
 */
cleared: Array<Cell>, afloat: Array<ShipKind>, 
/**
 * The sunk ships whose cells the viewer can know.
 */
wrecks: Array<Ship>, };

export type BoardRecord = { setup: Setup, wins: number, mean_shots: number, };

export type ByDoor = { 
/**
 * In a Wardroom client.
 */
client: number, 
/**
 * In a browser.
 */
browser: number, 
/**
 * On netcat or telnet.
 */
text: number, };

export type Card = { number: number, suit: Suit, };

export type Cell = { column: number, row: number, };

export type Challenge = { id: ChallengeId, 
/**
 * The other person.
 */
name: string, setup: Setup, 
/**
 * Whether the player made it.
 */
is_own: boolean, };

export type ChallengeEnd = "declined" | "withdrawn" | "lapsed" | "unavailable" | "kept";

export type ChallengeId = number;

export type Chat = { from: string, text: string, to: ChatTo, };

export type ChatTo = "lobby" | "table" | "you";

export type Choice = { name: string, about: string, };

export type Circle = { round: number, seats: number, start: number, 
/**
 * How many seats are passed over before each one falls.
 */
skip: number, };

export type Code = "no_name" | "too_fast" | "too_many_refusals" | "replaced" | "server_full" | "too_many_connections" | "bad_name" | "name_taken" | "too_many_names" | "has_name" | "password_needed" | "wrong_password" | "kicked" | "banned" | "not_operator" | "is_operator" | "not_sanctioned" | "unknown_game" | "bad_option" | "in_match" | "store_full" | "busy" | "no_rematch" | "no_such_table" | "own_table" | "wrong_code" | "too_many_tries" | "no_such_player" | "ambiguous_name" | "not_free" | "no_challenge" | "is_guest" | "no_such_tournament" | "in_tournament" | "not_entered" | "entry_closed" | "not_organiser" | "too_few_entrants" | "no_such_match" | "undone" | "private" | "damaged" | "not_in_match" | "cannot_claim" | "cannot_abort" | "cannot_hurry" | "out_of_order" | "not_your_turn" | "bad_move" | "fleet_elsewhere" | "not_at_table" | "no_chat" | "silenced" | "bad_chat" | "too_long" | "bad_cell" | "off_board" | "no_such_ship" | "overlap" | "touching" | "incomplete" | "repeated_shot" | "wrong_volley" | "bad_card" | "bad_seat" | "not_understood" | "not_now" | "question" | "editing_key" | "offline" | "no_server" | "bad_address" | "bad_choice" | "bad_file" | "bad_number" | "too_many" | "failed" | "no_hints" | "impossible" | "which_ship" | "all_placed" | "bad_heading" | "diagonal" | "wrong_length" | "no_room" | "nothing_to_undo";

export type ConsoleEvent = { "kind": "greeting", "data": Greeting } | { "kind": "servers", "data": Array<FoundServer> } | { "kind": "welcome", "data": { name: string, } } | { "kind": "prompt", "data": Prompt } | { "kind": "error", "data": Refusal } | { "kind": "news", "data": News } | { "kind": "remark", "data": Remark } | { "kind": "answer", "data": Answer } | { "kind": "report", "data": Report } | { "kind": "chat", "data": Chat } | { "kind": "earlier_chat", "data": Array<Chat> } | { "kind": "challenge", "data": Challenge } | { "kind": "link_code", "data": { code: string, seconds: number, link: string | null, } } | { "kind": "table_opened", "data": OwnTable } | { "kind": "invitation", "data": Invitation } | { "kind": "match_opened", "data": { arrival: Arrival, } } | { "kind": "caught_up", "data": {  } } | { "kind": "turn", "data": Turn } | { "kind": "bell" } | { "kind": "game", "data": { event: GameEvent, } } | { "kind": "match_over", "data": { ending: Ending, } } | { "kind": "match_recap", "data": { ending: Ending, is_missed: boolean, } } | { "kind": "advice", "data": Advice } | { "kind": "colour", "data": boolean } | { "kind": "dismissed", "data": Refusal } | { "kind": "goodbye", "data": { has_match: boolean, seconds_to_return: number | null, } };

export type Count = { circle: Circle, picks: Sides<number>, 
/**
 * Every seat, in the order that they fell.
 */
order: Array<number>, 
/**
 * `None` if both picked one seat.
 */
winner: Side | null, };

export type Countdown = { seconds_left: number | null, is_paused: boolean, };

export type Draft = { unplaced: Array<ShipKind>, 
/**
 * The first cell of a ship that has no direction yet.
 */
anchor: Cell | null, can_undo: boolean, 
/**
 * Whether the ships are only suggested, so that placing one starts afresh.
 */
is_suggested: boolean, 
/**
 * For each ship on the board, the cells that no other may cover.
 */
keep_clear: Array<Array<Cell>>, };

export type DraftChange = { "kind": "placed", ship: Ship, } | { "kind": "shuffled" } | { "kind": "suggested" } | { "kind": "undone" };

export type Ending = { outcome: Outcome, verdict: Verdict, 
/**
 * Wins in this run of rematches, this match included. `None` unless there were earlier wins.
 */
score: Sides<number> | null, 
/**
 * `None` unless the match was sealed.
 */
revealed: Revealed | null, 
/**
 * The player's own, once the server has said.
 */
rating: RatingChange | null, };

export type Entrant = { rank: number, name: string, points: Points, tie_break: Points, kind: EntrantKind, is_withdrawn: boolean, is_removed: boolean, is_here: boolean, };

export type EntrantKind = "person" | "bot" | "computer";

export type Fixture = { tournament: TournamentId, round: TournamentRound, best_of: number, };

export type Form = { fields: Array<OptionField>, 
/**
 * The choices that work together, each as `key=value`.
 */
kept: Array<string>, 
/**
 * Whether they make a slow match.
 */
is_slow: boolean, };

export type Format = "league" | "swiss" | "knockout" | "arena";

export type FoundServer = { address: string, label: string, };

export type GameDescription = { name: string, title: string, about: string, };

export type GameEntry = { game: GameDescription, levels: Array<string>, };

export type GameEvent = { "game": "battleships" } & BattleshipsEvent | { "game": "war" } & WarEvent | { "game": "josephus" } & JosephusEvent;

export type GameRecord = { game: string, title: string, 
/**
 * The computer's level, or `None` for matches against people.
 */
level: string | null, tally: Tally, };

export type GameView = { "game": "battleships" } & BattleshipsPosition | { "game": "war" } & WarPosition | { "game": "josephus" } & JosephusPosition;

export type Greeting = "menu" | "logo" | "visitor";

export type HelpEntry = { syntax: Syntax, about: string, };

export type History = { 
/**
 * Whose it is, if it is not the player's own.
 */
of: string | null, page: number, has_more: boolean, matches: Array<PastMatch>, tournaments: Array<PastTournament>, };

export type Invitation = { 
/**
 * The address likeliest to work.
 */
address: string, other_addresses: Array<string>, 
/**
 * Whether `wardroom join` finds the server with no address.
 */
is_announced: boolean, 
/**
 * For a browser, unless the server turns browsers away.
 */
link: string | null, 
/**
 * The code of the host's private table.
 */
code: string | null, has_password: boolean, 
/**
 * Where a tournament is shown to the room.
 */
projector: string | null, };

export type Invite = { "kind": "table" } & TableRow | { "kind": "tournament" } & TournamentRow | { "kind": "dead", cause: string, };

export type Item = { 
/**
 * Left out where the view says all that the page needs.
 */
event?: ConsoleEvent, 
/**
 * What happened in words, for the log and for a screen reader.
 */
text?: string, 
/**
 * Set for a list that a screen draws from the view, so that it is not read aloud as well.
 */
is_list?: boolean, };

export type JosephusEvent = { "kind": "round_opened", circle: Circle, rounds: number, } | { "kind": "picked", by: Side, } | { "kind": "picks_shown", picks: Sides<number>, } | { "kind": "fell", seats: Array<number>, picks: Sides<number>, is_first: boolean, } | { "kind": "counted", count: Count, won: Sides<number>, };

export type JosephusPosition = { rounds: number, 
/**
 * `None` once the last round has been counted.
 */
circle: Circle | null, 
/**
 * The viewer's seat in this round, once picked.
 */
pick: number | null, won: Sides<number>, last_count: Count | null, };

export type LastError = { 
/**
 * What its log said.
 */
text: string, 
/**
 * When.
 */
seconds_ago: number, };

export type LiveMatch = { row: MatchRow, 
/**
 * What each player has: ships afloat, cards held or rounds won.
 */
tally: [number, number], is_awaited: [boolean, boolean], };

export type Lobby = { tables: Array<TableRow>, total_tables: number, matches: Array<MatchRow>, total_matches: number, people: Array<Presence>, total_people: number, tournaments: Array<TournamentRow>, };

export type Look = { areas: Array<Area>, position: BattleshipsPosition, };

export type MatchHeader = { id: MatchId, 
/**
 * Tells it from any other match that has had its number.
 */
uid: string, setup: Setup, names: Sides<string>, perspective: Perspective, 
/**
 * Wins in this run of rematches, before this match.
 */
score: Sides<number>, fixture: Fixture | null, is_sealed: boolean, 
/**
 * Whether two people play it on one device.
 */
is_shared: boolean, 
/**
 * Whether the player may leave it, and come back.
 */
can_wait: boolean, };

export type MatchId = number;

export type MatchRow = { id: MatchId, players: [string, string], setup: Setup, };

export type MatchView = { header: MatchHeader, game: GameView, phase: Phase, 
/**
 * How long each side has left to move, if its clock is running.
 */
millis_left: Sides<number | null>, is_away: Sides<boolean>, 
/**
 * How many steps have been heard. It falls only if the server is restored from a backup.
 */
steps: number, };

export type Matchup = { round: number, slot: number, first: number, 
/**
 * `None` is a bye.
 */
second: number | null, wins: [number, number], state: MatchupState, };

export type MatchupState = { "kind": "later" } | { "kind": "due", seconds_left: number | null, } | { "kind": "playing", id: MatchId | null, } | { "kind": "over", winner: number | null, is_forfeit: boolean, };

export type Member = { 
/**
 * The name.
 */
name: string, 
/**
 * How many matches they have finished.
 */
matches: number, 
/**
 * Whether they are banned.
 */
banned: boolean, 
/**
 * Whether they are silenced.
 */
silenced: boolean, };

export type Members = { 
/**
 * This page's number, from 1.
 */
page: number, 
/**
 * Whether there is a later page.
 */
more: boolean, 
/**
 * The people.
 */
members: Array<Member>, };

export type Menu = { question: string, 
/**
 * Empty where the answer is a number of the player's choosing.
 */
choices: Array<Choice>, 
/**
 * What Enter answers.
 */
default: string, };

export type Needs = "your_move" | "your_answer" | "their_move" | "opponent";

export type News = { "kind": "disconnected", has_match: boolean, is_closed: boolean, } | { "kind": "reconnected" } | { "kind": "chat_lost" } | { "kind": "new_server_key", address: string, } | { "kind": "wrong_server" } | { "kind": "still_hosting", cause: string, } | { "kind": "not_saved" } | { "kind": "stray_line", name: string, line: string, reason: string | null, } | { "kind": "player_away", name: string, claim_in_seconds: number | null, } | { "kind": "player_not_here", name: string, } | { "kind": "player_back", name: string, } | { "kind": "claimable", opponent: string, } | { "kind": "can_hurry", opponent: string, } | { "kind": "hurried", name: string | null, seconds: number, } | { "kind": "abort_offered", opponent: string, is_own: boolean, } | { "kind": "undone", id: MatchId, } | { "kind": "fleet_hidden" } | { "kind": "move_dropped" } | { "kind": "went_back", to_move: number | null, } | { "kind": "sealed_went_back" } | { "kind": "objection", objection: Objection, } | { "kind": "fleet_lost" } | { "kind": "shot_waits", opponent: string, } | { "kind": "play_ended" } | { "kind": "settled", id: MatchId, opponent: string, outcome: Outcome, } | { "kind": "ended", id: MatchId, opponent: string, outcome: Outcome, } | { "kind": "waiting", game: OwnMatch, } | { "kind": "line_kept", name: string, } | { "kind": "link_kept", table: string, } | { "kind": "draft_restored" } | { "kind": "rating" } & RatingChange | { "kind": "clock_running_out", seconds: number, } | { "kind": "studied", matches: number, } | { "kind": "resume_code", code: string, } | { "kind": "table_opened", table: TableRow, } | { "kind": "rematch_offered", opponent: string, } | { "kind": "opponent_left", opponent: string, } | { "kind": "table_closed" } | { "kind": "tournament_opened", tournament: TournamentRow, } | { "kind": "match_due", opponent: string, } | { "kind": "table_lapsed", id: MatchId, } | { "kind": "challenge_off", challenge: Challenge, reason: ChallengeEnd, } | { "kind": "told", name: string, text: string, } | { "kind": "bell", is_on: boolean, } | { "kind": "muted", name: string, } | { "kind": "unmuted", name: string, } | { "kind": "announcement", text: string, } | { "kind": "motd", text: string, } | { "kind": "renamed", from: string, to: string, is_own: boolean, } | { "kind": "removed" } | { "kind": "silenced" } | { "kind": "unsilenced" };

export type Next = { "kind": "enter" } | { "kind": "begin", organiser: string, } | { "kind": "start", opponent: string, round: TournamentRound, } | { "kind": "absent", opponent: string, round: TournamentRound, seconds_left: number | null, } | { "kind": "playing" } | { "kind": "opponent", opponent: string, round: TournamentRound, } | { "kind": "winner", of: [string, string] | null, round: TournamentRound, } | { "kind": "round", round: number, matchups_left: number, first: [string, string] | null, has_bye: boolean, } | { "kind": "pairing" } | { "kind": "paused" } | { "kind": "closing" } | { "kind": "rest" } | { "kind": "knocked_out" } | { "kind": "withdrawn", can_return: boolean, } | { "kind": "removed" } | { "kind": "over" };

export type Objection = { "kind": "other_rules" } | { "kind": "other_fleet" } | { "kind": "no_such_volley" } | { "kind": "differs", step: number, } | { "kind": "other_volley", step: number, saved: string, told: string, } | { "kind": "asked_twice", step: number, answered: string, } | { "kind": "unsaved", step: number, } | { "kind": "went_back" } | { "kind": "plays_on" };

export type Odds = { size: number, board: Board, 
/**
 * Each open cell with its chance from 0 to 1, likeliest first.
 */
cells: Array<[Cell, number]>, 
/**
 * The expert's shots, each with its chance.
 */
best: Array<[Cell, number]>, };

export type OpenTable = { 
/**
 * Its number.
 */
id: MatchId, 
/**
 * Who is waiting at it.
 */
host: string, 
/**
 * What will be played.
 */
spec: Spec, };

export type OpponentRecord = { 
/**
 * That person.
 */
name: string, 
/**
 * The results.
 */
tally: Tally, };

export type OptionField = { key: string, label: string, values: OptionValues, 
/**
 * `None` if the option is off unless it is given.
 */
default: string | null, 
/**
 * Whether it changes one aspect of a preset.
 */
is_house_rule: boolean, };

export type OptionValues = { "kind": "choice", choices: Array<Choice>, } | { "kind": "number", least: number, most: number, } | { "kind": "seconds", least: number, most: number, } | { "kind": "lengths", most_ships: number, } | { "kind": "switch" };

export type Outcome = { result: ResultKind, winner: Side | null, reason: Reason, 
/**
 * Whether it is in the players' records.
 */
is_counted: boolean, is_rated: boolean, 
/**
 * Whether it waits for the winner's sealed fleet.
 */
is_unconfirmed: boolean, 
/**
 * A word or two, for a row in a list.
 */
label: string, 
/**
 * Such as "You win" or "A draw".
 */
headline: string, 
/**
 * Why it ended, unless it was played out. Then the game says how.
 */
cause: string | null, 
/**
 * Set where somebody won or lost, but that is in no record.
 */
caveat: string | null, };

export type Overview = { 
/**
 * A link for other machines, if the projector's own works only on the server's.
 */
link: string | null, tournament: Tournament | null, matches: Array<LiveMatch>, 
/**
 * How many are being played, which may be more than are listed.
 */
total_matches: number, ranking: Ranking, top_match: TopMatch | null, announcement: string | null, };

export type OwnMatch = { id: MatchId, setup: Setup, 
/**
 * `None` at a table that anybody may join.
 */
opponent: string | null, needs: Needs, moves: number, };

export type OwnTable = { id: MatchId, setup: Setup, 
/**
 * Set for a private table.
 */
code: string | null, 
/**
 * Whether it stays open while the player is elsewhere.
 */
is_slow: boolean, };

export type PastMatch = { header: MatchHeader, outcome: Outcome, seconds_ago: number, };

export type PastTournament = { info: TournamentRow, rank: number, seconds_ago: number, };

export type Perspective = { 
/**
 * The side in the first seat.
 */
first: Side, 
/**
 * Whether the near side is the viewer's own.
 */
is_seated: boolean, computer: Side | null, };

export type Phase = { "kind": "playing", 
/**
 * Whether a move typed now would be taken.
 */
can_move: boolean, autopilot: Autopilot, remedies: Remedies, } | { "kind": "loading" } | { "kind": "watching", is_awaited: Sides<boolean>, } | { "kind": "replaying", shown: number, steps: number, } | { "kind": "finished", ending: Ending, rematch: Rematch, };

export type Points = number;

export type Presence = { 
/**
 * Their name.
 */
name: string, 
/**
 * What they are doing.
 */
state: Activity, 
/**
 * Whether the server runs in their own client.
 */
host: boolean, 
/**
 * Whether they are a program.
 */
bot: boolean, };

export type Prompt = { "kind": "name", default: string | null, 
/**
 * What the player's link is for.
 */
invitation: Invite | null, 
/**
 * The names that their device holds, if the server has been asked.
 */
known: Array<string>, } | { "kind": "password" } | { "kind": "menu" } & Menu | { "kind": "address" } | { "kind": "trust_new_key" } | { "kind": "resume", setup: Setup, 
/**
 * Who shares the device, unless it is against the computer.
 */
partner: string | null, } | { "kind": "confirm_resign" } | { "kind": "confirm_cancel" } | { "kind": "fleet_elsewhere", id: MatchId, } | { "kind": "confirm_stop", others: number, } | { "kind": "lobby", audience: Audience, } | { "kind": "solo_lobby" } | { "kind": "replayed", id: MatchId, } | { "kind": "tournament", role: Role, } | { "kind": "sit_with_host", host: string, } | { "kind": "sit_at_table", id: MatchId, } | { "kind": "meet", name: string, } | { "kind": "accept", name: string, } | { "kind": "sit_instead", host: string, } | { "kind": "wait_for_friend" } | { "kind": "onlooker", advice: string, } | { "kind": "hand_over", name: string, } | { "kind": "curtain", name: string, } | { "kind": "move", turn: Turn, } | { "kind": "wait_for_move", opponent: string, } | { "kind": "watching" } | { "kind": "replaying" } | { "kind": "play_again", friend: string | null, } | { "kind": "wait_for_rematch", opponent: string, };

export type Ranking = { game: string, title: string, of_bots: boolean, first_place: number, next_page: number | null, players: Array<Standing>, };

export type RatingChange = { before: number, after: number, 
/**
 * The player's results in that ranking.
 */
tally: Tally, };

export type Reason = "sunk" | "out_of_cards" | "rounds" | "resigned" | "claimed" | "timeout" | "abandoned" | "aborted" | "forfeit" | "lied" | "unrevealed" | "removed" | "undone";

export type Records = { "kind": "history" } & History | { "kind": "ranking" } & Ranking | { "kind": "stats" } & Stats;

export type Refusal = { 
/**
 * For programs.
 */
code: Code, 
/**
 * The cause, for people. A server's names no command, so it suits any device.
 */
text: string, 
/**
 * What to do next, which each front end puts in its own terms.
 */
remedy: Remedy | null, };

export type Remark = { "kind": "nobody_has_come" } | { "kind": "searching" } | { "kind": "found" } & FoundServer | { "kind": "answer_or_quit" } | { "kind": "autopilot_on" } | { "kind": "bot_arrived", name: string, } | { "kind": "reviewing" } | { "kind": "move_waits" } | { "kind": "carrying_on" } | { "kind": "table_chat" } | { "kind": "arrived", name: string, } | { "kind": "entered" } | { "kind": "second_terminal" } | { "kind": "match_stays_here" } | { "kind": "what_to_do_with_people" };

export type Rematch = "possible" | "offered" | "asked" | "off";

export type Remedies = { abort: Abort | null, can_hurry: boolean, can_claim: boolean, 
/**
 * Set while that is only a matter of time.
 */
millis_to_claim: number | null, };

export type Remedy = "get_link_code" | "link_name" | "resume_seat" | { "resign_from_here": { 
/**
 * That match.
 */
id: MatchId, 
/**
 * The name to log in with.
 */
name: string, } } | "resign" | "abort" | "open_table" | { "join": MatchId } | { "choose_table": Array<OpenTable> } | { "watch": MatchId } | "see_lobby" | "see_history" | "see_games" | "see_people" | "tell" | "answer_challenge" | "open_tournament" | { "choose_tournament": TournamentId } | "add_entrants" | "withdraw" | "cancel" | "unban" | "kick";

export type Report = { "kind": "status" } & Status | { "kind": "sanctioned", sanction: Sanction, name: string, } | { "kind": "link_code", name: string, code: string, seconds: number, link: string | null, } | { "kind": "members" } & Members | { "kind": "page", link: string, } | { "kind": "motd", text: string | null, } | { "kind": "results", csv: string, } | { "kind": "saved", file: string, bytes: number, };

export type ResultKind = "won" | "lost" | "drawn" | "both_lost" | "void";

export type Revealed = "all" | "some";

export type Review = { side: Side, shots: Array<ReviewedShot>, 
/**
 * The shots that gave up the most, worst first.
 */
costliest: Array<ReviewedShot>, hits: number, 
/**
 * The sum of the shots' odds.
 */
expected_hits: number, 
/**
 * The hits that the expert's shots would have been expected to make.
 */
best_expected_hits: number, 
/**
 * The hits expected of open cells picked at random.
 */
blind_expected_hits: number, 
/**
 * Hits less expected hits.
 */
luck: number, 
/**
 * Each side's hits so far, after each of its shots.
 */
progress: Sides<Array<number>>, hits_to_win: number, };

export type ReviewedShot = { 
/**
 * From 1.
 */
number: number, at: Cell, is_hit: boolean, odds: number, 
/**
 * The expert's shot, or this one if it was at least as likely to hit.
 */
best: Cell, best_odds: number, };

export type Role = { id: TournamentId, is_organiser: boolean, can_begin: boolean, 
/**
 * Whether, as its organiser, they may pause it, finish it and remove entrants.
 */
can_direct: boolean, next: Next, 
/**
 * Whether a match of theirs may start at any moment, so that they can play nobody else.
 */
is_due: boolean, 
/**
 * The match to watch meanwhile, which is the one that they are waiting for if there is one.
 */
watch: MatchId | null, };

export type Round = { 
/**
 * Every card laid, in order.
 */
laid: Sides<Array<Card>>, 
/**
 * Those laid face down, a war at a time.
 */
hidden: Array<Sides<Array<Card>>>, 
/**
 * `None` if both ran out of cards together.
 */
winner: Side | null, held: Sides<number>, };

export type Rules = { size: number, 
/**
 * Shortest first.
 */
fleet: Array<ShipKind>, ships_may_touch: boolean, 
/**
 * Whether a turn has one shot for each of the shooter's ships afloat.
 */
is_salvo: boolean, hit_shoots_again: boolean, hits_to_win: number, };

export type Sanction = "kick" | "ban" | "unban" | "silence" | "unsilence" | "forget";

export type ScreenView = { "kind": "lobby" } | { "kind": "table" } & OwnTable | { "kind": "curtain", header: MatchHeader, } | { "kind": "match" } & MatchView;

export type Setup = { game: string, title: string, 
/**
 * Every option's key and value, defaults included.
 */
options: Array<[string, string]>, 
/**
 * The options worth saying, like `salvo` and `12×12`.
 */
summary: Array<string>, };

export type Ship = { name: string, 
/**
 * From its top or left end.
 */
cells: Array<Cell>, };

export type ShipKind = { name: string, length: number, };

export type Shot = { at: Cell, } & ({ "result": "miss" } | { "result": "hit" } | { "result": "sunk", ship: string, });

export type Side = "near" | "far";

export type Sides<T> = { near: T, far: T, };

export type Spec = { 
/**
 * Such as `battleships`.
 */
game: string, 
/**
 * Each as `key=value`, with the game's defaults filled in.
 */
options: Array<string>, };

export type Stage = "open" | "running" | "finished" | "cancelled";

export type Standing = { 
/**
 * Whose it is.
 */
name: string, 
/**
 * The Glicko-2 rating, in a game that is rated.
 */
rating: number | null, 
/**
 * That rating's deviation.
 */
deviation: number | null, 
/**
 * Matches won.
 */
wins: number, 
/**
 * Matches lost.
 */
losses: number, 
/**
 * Matches drawn.
 */
draws: number, 
/**
 * Whether the rating rests on too few matches, or on old ones.
 */
provisional: boolean, };

export type Stats = { 
/**
 * Whose they are, if they are not the player's own.
 */
of: string | null, games: Array<GameRecord>, boards: Array<BoardRecord>, opponents: Array<OpponentRecord>, };

export type Status = { 
/**
 * Its release, such as `0.1.0`.
 */
version: string, 
/**
 * How long ago it started.
 */
uptime_seconds: number, 
/**
 * Who is logged in.
 */
people: ByDoor, 
/**
 * Tables with a free seat, private ones included.
 */
tables: number, 
/**
 * Matches in progress, apart from the shelved ones.
 */
matches: number, 
/**
 * Matches that everybody has left, which wait on disk for somebody to come back.
 */
shelved_matches: number, 
/**
 * The size of its store.
 */
store_bytes: number, 
/**
 * The size at which it refuses new matches.
 */
most_store_bytes: number, 
/**
 * Whether a new player must give a password.
 */
has_password: boolean, 
/**
 * Whether players may chat.
 */
has_chat: boolean, 
/**
 * The latest names to be banned, newest first.
 */
banned: Array<string>, 
/**
 * The latest names to be silenced, newest first.
 */
silenced: Array<string>, 
/**
 * The last thing that went wrong since it started.
 */
last_error: LastError | null, };

export type Suit = "Hearts" | "Spades" | "Clubs" | "Diamonds";

export type Syntax = { "kind": "command", word: string, argument: Argument, } | { "kind": "example", line: string, };

export type TableRow = { id: MatchId, host: string, setup: Setup, };

export type Tally = { 
/**
 * Matches won.
 */
wins: number, 
/**
 * Matches lost.
 */
losses: number, 
/**
 * Matches drawn.
 */
draws: number, };

export type TopMatch = { header: MatchHeader, game: GameView, };

export type Tournament = { info: TournamentRow, is_organiser_here: boolean, 
/**
 * The earliest that is unfinished, or 0 before the first.
 */
round: number, rounds: number, 
/**
 * As it was when this was sent.
 */
seconds_left: number | null, is_paused: boolean, takes_entries: boolean, 
/**
 * In a knockout, each of them.
 */
bracket_rounds: Array<TournamentRound>, 
/**
 * Best first.
 */
standings: Array<Entrant>, 
/**
 * A large tournament has only each entrant's last and next.
 */
matchups: Array<Matchup>, 
/**
 * The viewer's row in the standings.
 */
own: number | null, };

export type TournamentId = number;

export type TournamentRound = { number: number, 
/**
 * Only a knockout's last rounds have names.
 */
name: string | null, needs_winner: boolean, };

export type TournamentRow = { id: TournamentId, organiser: string, setup: Setup, format: Format, best_of: number, stage: Stage, entrants: number, };

export type Turn = { "game": "battleships" } & BattleshipsTurn | { "game": "war" } | { "game": "josephus" } & Circle;

export type Update = { 
/**
 * Only the first message has these.
 */
games?: Array<GameEntry>, changes: Record<string, unknown>, items: Array<Item>, };

export type Verdict = "verified" | "not_checked" | "player_lied" | "server_cheated";

export type View = { 
/**
 * The player's name, once the server has confirmed it.
 */
name: string | null, is_online: boolean, screen: ScreenView, 
/**
 * What the player is being asked, or is waiting for.
 */
prompt: Prompt | null, 
/**
 * Who would hear `say`.
 */
audience: Audience, challenge: Challenge | null, has_bell: boolean, 
/**
 * Whether the operator has stopped the player's chat.
 */
is_silenced: boolean, is_operator: boolean, 
/**
 * The link to give to others, if the page's own will not do.
 */
link: string | null, 
/**
 * The time of the player's tournament, while it runs and has one or is paused.
 */
countdown: Countdown | null, 
/**
 * The player's part in their tournament.
 */
tournament: Role | null, 
/**
 * How that tournament stands, and the one that they last asked about.
 */
standings: Array<Tournament>, 
/**
 * What is going on, for a console that follows the lobby.
 */
lobby: Lobby | null, 
/**
 * The player's matches that they are not at, most pressing first.
 */
games: Array<OwnMatch>, 
/**
 * The table of a link that could not be followed yet.
 */
kept_link: string | null, records: Records | null, 
/**
 * The names that the player has muted.
 */
muted: Array<string>, };

export type WarEvent = { "kind": "flipped", round: number, cards: Sides<Card | null>, } | { "kind": "coin_toss" } | { "kind": "war", face_down: number, } | { "kind": "turned_up", face_down: number, cards: Sides<Card | null>, } | { "kind": "too_few_cards" } | { "kind": "taken" } & Round;

export type WarPosition = { 
/**
 * Cards laid face down in a war, or `None` where a coin settles a tie.
 */
face_down: number | null, most_rounds: number, held: Sides<number>, last_round: Round | null, 
/**
 * How many cards the near side held after each round.
 */
history: Array<number>, };
