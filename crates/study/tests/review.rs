//! Reviews: what is blamed, what is said, and what is written into a record.

use narabe_engine::solve::ProofMethod;
use narabe_engine::{Engine, Level, Request, Stopwatch, Threat};
use narabe_records::{NodeId, ReadOptions, Record, read};
use narabe_rules::{Foul, Game, Move, MoveError, Position, Rule, Side, Size, Symmetry, Variant};
use narabe_rules::{parse_moves, parse_points};
use narabe_study::review::{Effort, Judgement, Label, Remark, Review, Reviewer, Transcript};
use narabe_study::review::{GameCard, Summary, Theme, keep_games_of};

const EFFORT: Effort = Effort::Nodes(5_000);
const RENJU: Variant = Variant::usual(Rule::Renju);

fn played(mut game: Game, moves: &str) -> Game {
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play_on(turn).unwrap());
    game
}

fn set_up(variant: Variant, black: &str, white: &str, side: Side, moves: &str) -> Game {
    let black = parse_points(black).unwrap();
    let white = parse_points(white).unwrap();
    let position = Position::with_stones(variant, &black, &white, Some(side)).unwrap();
    played(Game::from_position(position).unwrap(), moves)
}

fn of_transcript(transcript: &Transcript) -> Review {
    Reviewer::default().review(transcript, EFFORT, &Stopwatch::start(), &mut |_| {})
}

fn review(game: &Game) -> Review {
    of_transcript(&Transcript::of_game(game).unwrap())
}

fn record(sgf: &str) -> Record {
    read(sgf.as_bytes(), &ReadOptions::default()).unwrap().into_first().unwrap()
}

fn numbers(transcript: &Transcript) -> Vec<usize> {
    transcript.moves().map(|turn| turn.0).collect()
}

#[track_caller]
fn says(judged: &Judgement, words: &str) {
    let text = judged.sentences().join(" ");
    assert!(text.contains(words), "no {words:?} in {text:?}");
}

fn self_play(variant: Variant, level: i64, seed: u64) -> Game {
    let mut game = Game::new(variant);
    let mut engine = Engine::default();
    let mut request = Request::default();
    request.level = Level::new(level).unwrap();
    request.seed = Some(seed);
    while game.outcome().is_none() && game.moves().len() < 28 {
        let report = engine.think(game.position(), &request, &Stopwatch::start(), &mut |_| {});
        game.play_on(report.best()).unwrap();
    }
    game
}

/// Black has an open three, and White enough stones near it to hold the game by a block.
fn facing_a_three(moves: &str) -> Game {
    set_up(Variant::GOMOKU, "g7 h8 i9", "h9 i8 h7", Side::White, moves)
}

#[test]
fn an_ignored_open_three_is_named_with_the_win_that_it_allows() {
    let review = review(&facing_a_three("a1 j10 k11 f6"));
    let judged = &review.moves[0];
    assert_eq!((judged.label, judged.after), (Label::Blunder, 0.0));
    says(judged, "Leaves the open three g7 h8 i9 unanswered.");
    says(judged, "Allows black a win by fours in 2: ");
    says(judged, "makes an open four.");
    assert!(["f6", "j10"].contains(&judged.better[0].to_string().as_str()));
    assert!(judged.better.len() >= 5, "the better move has its line");
    assert_eq!(review.turning_point().unwrap().number, 1);
    assert_eq!(review.moves[3].remarks, [Remark::Wins]);
}

#[test]
fn a_missed_four_three_is_named_with_its_proof() {
    let game = set_up(Variant::GOMOKU, "h8 i8 j8 k9 k10", "g8 c3 d4 e5 c4", Side::Black, "o1");
    let judged = &review(&game).moves[0];
    assert_eq!((judged.label, judged.before), (Label::Blunder, 1.0));
    says(judged, "Misses a win by fours in 3: k8 l8 ");
    says(judged, "k8 makes a four-three.");
    let win = judged.remarks.iter().find_map(Remark::win).unwrap();
    assert_eq!((win.winner, win.method), (Side::Black, Some(ProofMethod::Fours)));
}

#[test]
fn a_slower_win_is_no_fault() {
    let game = set_up(Variant::GOMOKU, "g8 h8 i8 j8", "a1 a3 c1 o15", Side::Black, "m13");
    let judged = &review(&game).moves[0];
    assert_eq!((judged.label, judged.after), (Label::Good, 1.0));
    says(judged, "There was a win at once with ");
}

#[test]
fn a_forced_block_is_not_blamed_even_if_it_loses() {
    let game =
        set_up(Variant::GOMOKU, "h8 i8 j8 k8 k9 k10", "g8 a1 a3 c1 o1", Side::White, "l8 k7");
    let review = review(&game);
    let judged = &review.moves[0];
    assert_eq!((judged.label, judged.before, judged.after), (Label::Best, 0.0, 0.0));
    says(judged, "Stops the four h8 i8 j8 k8.");
    assert!(judged.remarks.contains(&Remark::Forced));
    assert_eq!(judged.to_string(), "1. l8 white, already lost, 0% to 0%");
    assert_eq!((review.accuracy(Side::White), review.turning_point()), (None, None));
}

#[test]
fn a_foul_is_a_blunder_and_play_past_it_is_still_judged() {
    let game = set_up(RENJU, "f8 g8 h6 h7", "a1 a3 c1 o1", Side::Black, "h8 i8 h9");
    let review = review(&game);
    assert_eq!((review.moves[0].label, review.moves[0].after), (Label::Blunder, 0.0));
    assert_eq!(review.moves[0].remarks[0], Remark::Foul(Foul::DoubleThree));
    assert_eq!(review.moves[2].remarks, [Remark::Makes(Threat::OpenFour)]);
}

#[test]
fn two_passes_draw_only_if_nobody_plays_on() {
    let drawn = review(&set_up(RENJU, "g7 h8 i9", "a1 a3", Side::White, "pass pass"));
    assert_eq!((drawn.moves[1].before, drawn.moves[1].after), (1.0, 0.5));
    assert_eq!(drawn.moves[1].remarks[0], Remark::AgreesDraw);
    let goes_on = review(&set_up(RENJU, "g7 h8 i9", "a1 a3", Side::White, "pass pass j10"));
    assert!(!goes_on.moves[1].remarks.contains(&Remark::AgreesDraw));
}

#[test]
fn moves_after_a_five_are_not_judged() {
    let game = played(Game::new(Variant::TIC_TAC_TOE), "a1 b1 a2 b2 a3 b3 c3");
    assert_eq!(numbers(&Transcript::of_game(&game).unwrap()), [1, 2, 3, 4, 5]);
}

/// The slow twin: the worth of a position of tic-tac-toe to the side to move.
fn worth(game: &mut Game) -> f64 {
    if let Some(outcome) = game.outcome() {
        return if outcome.winner().is_some() { 0.0 } else { 0.5 };
    }
    let points = Vec::from_iter(game.position().empty_points());
    points.into_iter().map(|point| worth_of(game, point.into())).fold(0.0, f64::max)
}

fn worth_of(game: &mut Game, turn: Move) -> f64 {
    game.play(turn).unwrap();
    let worth = 1.0 - worth(game);
    game.undo();
    worth
}

#[test]
fn tic_tac_toe_is_judged_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut blunders = 0;
    // A solved position takes none of the time that it is given.
    let efforts = [EFFORT, Effort::Time(std::time::Duration::from_secs(600))];
    for round in 0..25 {
        let mut game = Game::new(Variant::TIC_TAC_TOE);
        while game.outcome().is_none() {
            game.play(rng.choice(Vec::from_iter(game.position().empty_points())).unwrap()).unwrap();
        }
        let moves = Transcript::of_game(&game).unwrap();
        let effort = efforts[round % 2];
        let review = Reviewer::default().review(&moves, effort, &Stopwatch::start(), &mut |_| {});
        for judged in &review.moves[1..] {
            let mut game = Game::from_position(judged.position.clone()).unwrap();
            let truth = (worth(&mut game), worth_of(&mut game, judged.played));
            assert_eq!((judged.before, judged.after), truth, "{judged} in {:?}", judged.position);
            assert_eq!(judged.label == Label::Blunder, truth.0 > truth.1);
            blunders += usize::from(truth.0 > truth.1);
        }
    }
    assert!(blunders > 20);
}

#[test]
fn every_judgement_of_every_game_holds_together() {
    let small = Variant::new(Rule::Freestyle, Size::new(6, 5).unwrap(), 4).unwrap();
    let variants = Rule::ALL.iter().map(|&rule| Variant::usual(rule)).chain([small]);
    let mut proofs = 0;
    for (seed, variant) in (0..).zip(variants) {
        let game = self_play(variant, 1 + seed % 3, seed as u64);
        let review = review(&game);
        assert_eq!(review.moves.len(), game.moves().len());
        let [mut twice, mut once] = [(); 2].map(|()| Record::from_game(&game));
        review.annotate(&mut twice);
        for record in [&mut twice, &mut once] {
            Review::default().annotate(record);
        }
        assert_eq!(twice.to_sgf(), once.to_sgf(), "nothing is left of the first review");
        for judged in &review.moves {
            let place = format!("{judged} in {:?}", judged.position);
            assert!(0.0 <= judged.after && judged.after <= judged.before && judged.before <= 1.0);
            let passed = [0.05, 0.10, 0.15].iter().filter(|&&step| judged.lost() >= step).count();
            assert_eq!(judged.label.max(Label::Good), Label::ALL[1 + passed], "{place}");
            assert_eq!(judged.label == Label::Best, judged.better.is_empty(), "{place}");
            assert!(judged.label != Label::Best || judged.lost() == 0.0, "{place}");
            assert_ne!(judged.better.first(), Some(&judged.played), "{place}");
            assert_eq!(judged.verdict() == "already lost", judged.before < 0.05, "{place}");
            if judged.remarks.iter().any(Remark::names_the_better_move) {
                let shown = format!(" {}", judged.better[0]);
                assert!(judged.shows_better() && judged.sentences().concat().contains(&shown));
            }
            let start = Game::from_position(judged.position.clone()).unwrap();
            let mut game = start.clone();
            judged.better.iter().for_each(|&turn| game.play_as_recorded(turn).expect(&place));

            for win in judged
                .remarks
                .iter()
                .filter_map(Remark::win)
                .filter(|w| w.line.len().div_ceil(2) >= w.moves)
            {
                let mut game = start.clone();
                let first = (win.winner != judged.side()).then_some(judged.played);
                for &turn in first.iter().chain(&win.line) {
                    game.play_as_recorded(turn).expect(&place);
                }
                assert_eq!(game.outcome().and_then(|it| it.winner()), Some(win.winner), "{place}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 5, "{proofs}");
}

#[test]
fn a_mirror_image_of_the_best_move_is_the_best() {
    let judged = &review(&set_up(Variant::GOMOKU, "h8", "", Side::White, "a1")).moves[0];
    for symmetry in Symmetry::all(judged.position.size()) {
        let image = symmetry.apply(judged.better[0].point().unwrap()).into();
        let tried = Reviewer::default().try_again(judged, image, EFFORT, &Stopwatch::start());
        assert_eq!(tried.map(|it| (it.label, it.after)), Ok((Label::Best, judged.before)));
    }
}

#[test]
fn a_node_limit_repeats_the_review_whatever_came_before() {
    let transcript = Transcript::of_game(&self_play(Variant::GOMOKU, 4, 7)).unwrap().from_move(8);
    let mut reviewer = Reviewer::default();
    let mut again = || reviewer.review(&transcript, EFFORT, &Stopwatch::start(), &mut |_| {});
    assert_eq!(again(), again());
}

#[test]
fn a_stopped_review_keeps_the_moves_that_it_has_judged() {
    let transcript = Transcript::of_game(&facing_a_three("a1 j10 k11 f6")).unwrap();
    let timer = Stopwatch::start();
    let mut heard = Vec::new();
    let review = Reviewer::default().review(&transcript, EFFORT, &timer, &mut |so_far| {
        heard.push(so_far.moves[0].number);
        if so_far.pending == 2 {
            timer.stop();
        }
    });
    assert_eq!((heard, review.moves.len(), review.pending), (vec![4, 3], 2, 2));
}

#[test]
fn trying_again_accepts_the_better_move_and_refuses_an_illegal_one() {
    let judged = &review(&facing_a_three("a1")).moves[0];
    let tried =
        |turn: Move| Reviewer::default().try_again(judged, turn, EFFORT, &Stopwatch::start());
    let better = tried(judged.better[0]).unwrap();
    assert_eq!((better.label, better.after), (Label::Best, judged.before));
    says(&better, "Stops the open three g7 h8 i9.");
    assert_eq!(tried("o15".parse().unwrap()).unwrap().label, Label::Blunder);
    assert!(matches!(tried("h8".parse().unwrap()), Err(MoveError::Occupied(_))));
}

#[test]
fn edits_and_moves_out_of_turn_keep_the_moves_numbers() {
    let record = record("(;GM[4]SZ[15];B[hh];W[hi];AB[aa]AE[hi];W[gg];W[ff];B[ii])");
    let transcript = Transcript::of_record(&record, record.end()).unwrap();
    let seen = transcript.moves().map(|(number, at, _)| (number, at.to_move(), at.stone_count()));
    let [black, white] = Side::BOTH;
    assert!(seen.eq([(1, black, 0), (2, white, 1), (3, white, 2), (4, white, 3), (5, black, 4)]));
}

#[test]
fn an_endless_game_is_refused() {
    let record = record(&format!("(;GM[4]SZ[15]{})", ";B[];W[]".repeat(1001)));
    let refusal = Transcript::of_record(&record, record.end()).unwrap_err().to_string();
    assert_eq!(refusal, "a review takes 2000 moves at most, and this game has 2002");
}

#[test]
fn annotating_keeps_the_game_and_its_notes_and_adds_nothing_twice() {
    let mut record = Record::from_game(&facing_a_three("a1"));
    let last = record.end();
    let game = record.game().unwrap();
    record.notes_mut(last).comment = "mine".to_owned();
    let review = review(&game);
    review.annotate(&mut record);
    assert_eq!(record.game().unwrap(), game, "the proof does not lengthen the game");
    assert!(record.notes(last).comment.starts_with("mine\n1. a1?? white, blunder, "));
    assert_eq!(record.notes(last).property("BM"), Some("2"));

    let leaves = record.subtree(NodeId::ROOT).filter(|&node| record.children(node).count() == 0);
    let ends = Vec::from_iter(leaves.map(|leaf| record.game_at(leaf).unwrap()));
    assert_eq!(ends[1].moves(), review.moves[0].better);
    assert_eq!(ends[2].outcome().unwrap().winner(), Some(Side::Black));

    let once = record.clone();
    review.annotate(&mut record);
    assert_eq!(record, once);
}

#[test]
fn a_written_review_replaces_the_one_before_and_spares_what_a_person_added() {
    // As the first release wrote it, with a person's comments and one more move in a variation.
    let mut record = record(
        "(;GM[4]SZ[15]AB[gi][hh][ig]AW[hg][ih][hi]PL[W]C[Club night
Black: 0 inaccuracies, 0 mistakes, 0 blunders.
White: accuracy 1%, 0 inaccuracies, 1 mistake, 0 blunders.
Turning point: 1. a1? white, mistake, 12% to 0%.]
(;W[ao]BM[1]C[1. a1? white, mistake, 12% to 0%.
Better is a2, and then a3.
a2 makes an open three.
Better is to stay awake.])
(;W[an]C[Better: white has 12%.];B[am])
(;W[bo]C[Better: white has 12%.];B[oo]))",
    );
    of_transcript(&Transcript::of_record(&record, record.end()).unwrap()).annotate(&mut record);
    let sgf = record.to_sgf();
    for gone in ["12%", "W[an]", "BM[1]", "a2 makes", "1 mistake"] {
        assert!(!sgf.contains(gone), "{gone} in {sgf}");
    }
    for kept in
        ["Club night", "Better is to stay awake.", "W[bo]", "B[oo]", "BM[2]", "Turning point"]
    {
        assert_eq!(sgf.matches(kept).count(), 1, "{kept} in {sgf}");
    }
}

#[test]
fn an_opening_rules_stones_are_no_faults_and_the_choice_of_colour_is_judged() {
    // White's stone is in a corner, so Black is far better.
    for (slots, side, label) in [
        ("white 3. -- h9 4. g7", Side::White, Label::Blunder),
        ("black 3. h9 g7", Side::Black, Label::Best),
    ] {
        let record = record(&format!("[GameType \"61,15\"]\n1. h8 a1 2. i9 {slots} *"));
        let transcript = Transcript::past_opening(&record, record.end()).unwrap();
        assert_eq!(numbers(&transcript), [4, 5]);
        let choice = of_transcript(&transcript).choice.unwrap();
        assert_eq!((choice.after_move, choice.side, choice.label()), (3, side, label));
        assert_eq!(of_transcript(&transcript.from_move(5)).choice, None);
    }
}

#[test]
fn a_summary_counts_one_players_faults_and_finds_one_that_recurs_in_a_mirror() {
    let game = |black: &str, white: &str, moves: &str| {
        let mut record = Record::from_game(&played(Game::new(Variant::TIC_TAC_TOE), moves));
        record.set_player(Side::Black, black);
        record.set_player(Side::White, white);
        (GameCard::of(&record), record)
    };
    let all = vec![
        game("Bo", "Ann", "b2 b3 a1 c3 a3 a2 c1"),
        game("Bo", "Anna", "b2 b3 a1 c3 a3 a2 c1"),
        game("Cy", "ANN ", "b2 a2 c1 a3 a1 b1 c3"),
        game("ann", "Bo", "b2 b3 a1 c3 a3 a2 c1"),
    ];
    let count = |name| {
        let mut games = all.clone();
        keep_games_of(name, &mut games).map(|()| games.len()).map_err(|it| it.to_string())
    };
    assert_eq!([count("an"), count("Anna")], [Ok(4), Ok(1)]);
    assert_eq!(count("Dee"), Err("no game has the player \"Dee\"".to_owned()));

    let mut games = all;
    keep_games_of("ann", &mut games).unwrap();
    let mut summary = Summary::default();
    for (card, record) in games {
        summary.add(card, &review(&record.game().unwrap()));
    }
    let total = summary.total;
    assert_eq!((total.games, total.wins, total.losses, total.blunders), (3, 1, 2, 2));
    assert!(summary.by_side[Side::Black].accuracy() > total.accuracy());
    assert!(summary.themes().iter().map(|it| (it.0, it.1.len())).eq([(Theme::AllowedWin, 2)]));
    assert!(summary.repeated().concat().iter().map(|it| (it.game, it.number)).eq([(0, 2), (1, 2)]));
}
