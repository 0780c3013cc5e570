//! The library, as a program uses it. Whatever compiles here must compile against every later release.

use std::time::Duration;

use narabe::{
    By, Error, Foul, Game, Limit, Match, MatchResult, Move, MoveError, NotationError, Opponent,
    Outcome, Player, Point, Record, Rule, Side, Size, Solution, Thought, Variant, VariantError,
    Verdict, solve,
};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

#[test]
fn its_types_can_go_to_other_threads() {
    fn travels<T: Send + Sync + std::fmt::Debug + 'static>() {}
    travels::<(Game, Opponent, Thought, Record, Solution, Limit, Error, Match, MatchResult)>();
}

#[test]
fn a_game_on_any_board_is_played_and_taken_back() -> Result<(), Error> {
    let mut game = Game::new(Variant::new(Rule::Freestyle, Size::new(4, 3)?, 3)?);
    for name in ["a1", "a2", "b1", "b2", "c1"] {
        game.play(name.parse::<Move>()?)?;
    }
    assert!(matches!(game.outcome(), Some(Outcome::Row { winner: Side::Black, .. })));
    assert_eq!(game.legal_points(), []);
    assert_eq!(game.undo(), Some(Move::Place(point("c1"))));
    assert_eq!(
        (game.to_move(), game.moves().len(), game.legal_points().len()),
        (Side::Black, 4, 8)
    );
    assert_eq!((game.stone(point("b2")), game.stone(point("z26"))), (Some(Side::White), None));
    assert_eq!(game.play(point("a1")), Err(MoveError::Occupied(point("a1"))));
    assert!(format!("{game:?}").ends_with(". . . .\nO O . .\nX X . ."));
    Ok(())
}

#[test]
fn a_foul_among_given_moves_loses() {
    let game =
        Game::from_moves(Variant::usual(Rule::Renju), "f8 a1 g8 a15 h9 o1 h10 o15 h8").unwrap();
    assert_eq!(
        game.outcome(),
        Some(&Outcome::Foul { point: point("h8"), foul: Foul::DoubleThree })
    );
    let solution = solve(&game, By::Exact, Limit::Nodes(1)).unwrap();
    assert_eq!((solution.verdict, solution.line.len(), solution.nodes), (Verdict::Win, 0, 0));
}

#[test]
fn every_opponent_blocks_a_four_and_explains_any_empty_point() -> Result<(), Error> {
    let game =
        Game::set_up(Variant::new(Rule::Caro, "7".parse()?, 5)?, "a1 b1 c1 d1", "", Side::White)?;
    let all = [
        Opponent::engine(1)?,
        Opponent::minimax(2)?,
        Opponent::experience(2)?,
        Opponent::wintable(),
    ];
    for mut opponent in all {
        assert_eq!(opponent.to_string().parse::<Opponent>()?.to_string(), opponent.to_string());
        let thought = opponent.think(&game, Limit::Time(Duration::MAX))?;
        assert_eq!(thought.best().point(), Some(point("e1")), "{opponent}");
        assert_eq!(thought.line()[0], thought.best());
        assert!(thought.why().contains("e1") && thought.why_at(point("b2")).is_some());
        assert_eq!([point("a1"), point("z26")].map(|at| thought.why_at(at)), [None, None]);
    }
    let win = Game::set_up(Variant::GOMOKU, "h8 i8 j8", "", Side::Black)?;
    assert_eq!(Opponent::engine(10)?.think(&win, Limit::Nodes(5_000))?.score(), 30_000 - 3);
    Ok(())
}

#[test]
fn a_record_goes_to_a_file_and_back_and_a_broken_game_keeps_its_place() -> Result<(), Error> {
    let game = Game::from_moves(Variant::TIC_TAC_TOE, "b2 a1 b3 a2 b1")?;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgf");
    std::fs::write(&path, format!("(;GM[4]SZ[15];B[hh];W[hh]){}", Record::from(&game).to_sgf()))
        .unwrap();
    let [broken, sound] = Record::open(&path)?.try_into().unwrap();
    assert!(broken.unwrap_err().to_string().contains("h8 is occupied"));
    let record = sound?;
    assert_eq!((record.game()?, record.info("RE")), (game, Some("B+")));
    Ok(())
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    let over = Game::from_moves(Variant::TIC_TAC_TOE, "b2 a1 b3 a2 b1").unwrap();
    let refusals = [
        (Game::from_moves(Variant::GOMOKU, "h8 h8").err(), "move 2: h8 is occupied"),
        (Game::set_up(Variant::GOMOKU, "h8", "8h", Side::Black).err(), "white: cannot read"),
        (Opponent::engine(11).err(), "levels 1 to 10, not 11"),
        (
            Opponent::wintable().think(&over, Limit::seconds(1)).err(),
            "the game is over: black wins",
        ),
        (solve(&over, By::Threats, Limit::Nodes(1)).err(), "not 3 in a row"),
        (Record::open("absent.sgf").err(), "absent.sgf: "),
        ("h".parse::<Point>().map_err(|why: NotationError| why.into()).err(), "cannot read"),
        (
            Size::new(2, 2).map_err(|why: VariantError| why.into()).err(),
            "2x2 board is out of range",
        ),
    ];
    for (error, wanted) in refusals {
        assert!(error.as_ref().is_some_and(|it| it.to_string().contains(wanted)), "{error:?}");
    }
}

#[test]
fn without_its_default_feature_the_library_brings_none_of_the_programs_crates() {
    let crates = |flags: &[&str]| {
        let mut tree = std::process::Command::new(env!("CARGO"));
        tree.args(["tree", "--offline", "-p", "narabe", "-e", "normal", "--prefix", "none"]);
        let listed = String::from_utf8(tree.args(flags).output().unwrap().stdout).unwrap();
        Vec::from_iter(listed.lines().filter_map(|it| it.split(' ').next()).map(str::to_owned))
    };
    let with = crates(&[]);
    let without = crates(&["--no-default-features"]);
    assert!(without.iter().any(|it| it == "narabe-engine"), "{without:?}");
    for name in ["clap", "ratatui", "axum", "tokio", "rusqlite", "process-wrap"].map(str::to_owned)
    {
        assert!(with.contains(&name) && !without.contains(&name), "{name}");
    }
}

fn first_free(game: &Game) -> Point {
    game.legal_points()[0]
}

#[test]
fn colours_change_with_each_game_and_a_pair_shares_its_opening() -> Result<(), Error> {
    let games = Match::new(Variant::TIC_TAC_TOE).games(3).openings("b2\na1 c1")?;
    let result = games.play(&mut first_free, &mut Opponent::minimax(9)?)?;
    let starts = result.games.iter().map(|it| (&it.black[..], it.game.moves()[0].to_string()));
    let expected = [("first_free", "b2"), ("minimax:9", "b2"), ("first_free", "a1")];
    assert!(starts.eq(expected.map(|(black, first)| (black, first.to_owned()))));
    assert_eq!((result.wins, result.losses + result.draws), (0, 3));

    let twins = Match::new(Variant::TIC_TAC_TOE).play(&mut first_free, &mut first_free)?;
    assert_eq!(twins.to_string(), "first_free#1 against first_free#2: wins 5, losses 5, draws 0");
    assert!(twins.games.iter().all(|it| it.winner == Some(Side::Black) && it.forfeit.is_none()));
    assert!(games.games(0).play(&mut first_free, &mut first_free).is_err());
    Ok(())
}

#[test]
fn a_failure_loses_its_game_and_says_where() -> Result<(), Error> {
    struct Faulty(u32);

    impl Player for Faulty {
        fn choose(&mut self, _: &Game, _: Limit) -> Result<Move, Box<dyn std::error::Error>> {
            match self.0 {
                1 => Ok(point("b2").into()),
                2 => Err("no idea".into()),
                game => panic!("lost in game {game}"),
            }
        }

        fn new_game(&mut self, _: u64) {
            self.0 += 1;
        }
    }
    let result = Match::new(Variant::TIC_TAC_TOE).games(3).play(&mut Faulty(0), &mut first_free)?;
    assert_eq!(
        result.to_string(),
        "Faulty against first_free: wins 0, losses 3, draws 0\n\
         game 1, move 3: Faulty broke the rules: b2 is occupied\n\
         game 2, move 2: Faulty failed: no idea\n\
         game 3, move 1: Faulty failed: a panic: lost in game 3"
    );
    Ok(())
}

#[test]
fn the_seed_decides_a_match() -> Result<(), Error> {
    let play = |seed| {
        let games = Match::new(Variant::GOMOKU).games(2).limit(Limit::Nodes(200)).seed(seed);
        games.play(&mut Opponent::engine(1)?, &mut Opponent::engine(1)?)
    };
    assert_eq!(play(1)?, play(1)?);
    assert_ne!(play(1)?, play(2)?);
    Ok(())
}

#[test]
fn a_balanced_opening_is_played_with_both_colours() -> Result<(), Error> {
    let games = Match::new(Variant::GOMOKU).games(2).balanced_openings();
    let result = games.play(&mut first_free, &mut first_free)?;
    assert_eq!(result.games[0].game, result.games[1].game);
    assert_ne!(result.games[0].game.moves()[0], point("a15").into());
    Ok(())
}
