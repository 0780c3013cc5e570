//! Each term's diagram shows it, and the glossary has its words.

use std::path::Path;

use narabe_engine::{Threat, survey};
use narabe_players::threat_at;
use narabe_rules::opening::{Action, Ask, Choice as Swap, Opening, OpeningRule};
use narabe_rules::{Foul, Move};

use super::*;

/// Whether these stones, in this opening, bring a player to the choice of a colour.
fn asks_for_a_colour(rule: OpeningRule, game: &Game) -> bool {
    let mut opening = Opening::new(rule, game.variant()).unwrap();
    for (index, turn) in game.moves().iter().enumerate() {
        if index == 3 {
            opening.act(Action::Choose(Swap::AddTwo)).unwrap();
        }
        opening.act(Action::Place(turn.point().unwrap())).unwrap();
    }
    matches!(opening.ask(), Some(Ask::Choice(choices)) if choices.contains(&Swap::Swap))
}

fn is_shown(term: &Term) -> bool {
    let game = term.diagram();
    let start = game.start();
    let line = Vec::from_iter(game.moves().iter().filter_map(|it| it.point()));
    let made = threat_at(start, line[0], Side::Black);
    let is_won = winner(&refereed(start, &line)) == Some(Side::Black);
    let open_fours = |position: &Position, side| {
        survey(position).iter().filter(|it| it.threat[side] == Threat::OpenFour).count()
    };
    // Whether each of Black's moves keeps a win of this kind.
    let wins_by = |by| {
        let timer = Stopwatch::start();
        (0..line.len()).step_by(2).all(|at| {
            let now = refereed(start, &line[..at]);
            let limits = ProofLimits::nodes(100_000);
            let proof = Solver::new(0).prove_move(now.position(), line[at], by, limits, &timer);
            proof.unwrap().verdict == ProofStatus::Win
        })
    };
    let has_fours = |position: &Position| status(position, ProofMethod::Fours) == ProofStatus::Win;
    match term.name {
        "five" => made == Threat::Five,
        "four" => {
            made == Threat::Four
                && start.wins(line[1], Side::Black)
                    != after(start, line[0]).wins(line[1], Side::Black)
        }
        "open-four" => made == Threat::OpenFour && is_won,
        "open-three" => made == Threat::Three && open_fours(game.position(), Side::Black) == 2,
        "split-three" => made == Threat::Three && open_fours(game.position(), Side::Black) == 1,
        "closed-three" => made == Threat::ClosedThree,
        "open-two" => made == Threat::Two,
        "fork" => term.rows().len() == 2 && is_won && wins_by(ProofMethod::Threats),
        "double-three" => made == Threat::DoubleThree,
        "four-three" => made == Threat::FourThree,
        "double-four" => made == Threat::DoubleFour,
        "threat" => !has_fours(start) && has_fours(&after(game.position(), Move::Pass)),
        "quiet-move" => made < Threat::Three,
        "counter-four" => open_fours(start, Side::White) > 0 && made == Threat::Four,
        "win-by-fours" => made < Threat::FourThree && is_won && wins_by(ProofMethod::Fours),
        "win-by-threats" => !has_fours(start) && is_won && wins_by(ProofMethod::Threats),
        "foul" => start.foul(line[0], Side::Black) == Some(Foul::DoubleThree),
        "overline" => start.foul(line[0], Side::Black) == Some(Foul::Overline),
        "false-three" => term.rows().len() == 2 && made < Threat::Four && game.outcome().is_none(),
        "swap" => asks_for_a_colour(OpeningRule::Swap, &game),
        "swap2" => line.len() == 5 && asks_for_a_colour(OpeningRule::Swap2, &game),
        _ => false,
    }
}

#[test]
fn each_diagram_shows_its_term() {
    for term in TERMS {
        assert!(is_shown(term), "{}: {:?}", term.name, term.diagram());
        assert!(LESSONS.iter().any(|it| it.name == term.lesson), "{}", term.name);
    }
}

#[test]
fn terms_are_found_by_their_longest_spelling() {
    let used = |text| Vec::from_iter(Term::used_in(TERMS, text).iter().map(|it| it.name));
    assert_eq!(
        used("A four-three, or an Open\nFour: the open four wins by fours."),
        ["four-three", "open-four", "win-by-fours"]
    );
    assert_eq!(used("It is open. Four threatens in the first three moves"), ["four"]);
    let typed = |text| Term::typed(TERMS, text).map(|it| it.name);
    assert_eq!(
        ["vcf", "Open three", "five", ""].map(typed),
        [Some("win-by-fours"), Some("open-three"), Some("five"), None]
    );
}

#[test]
fn the_glossary_has_each_term_and_the_guide_each_lesson() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    if !docs.is_dir() {
        return println!("skipped: the docs are not beside this crate");
    }
    let glossary = std::fs::read_to_string(docs.join("reference/glossary.md")).unwrap();
    for term in TERMS {
        let title = format!("| {}", term.title());
        let is_its_row = |row: &str| {
            row.to_lowercase().starts_with(&title) && row.contains(&term.meaning().to_string())
        };
        assert!(glossary.lines().any(is_its_row), "{}", term.name);
    }
    let guide = std::fs::read_to_string(docs.join("guide/lessons.md")).unwrap();
    for (number, lesson) in (1..).zip(LESSONS) {
        assert!(guide.contains(&format!("{number} `{}`", lesson.name)), "{}", lesson.name);
    }
}
