//! The screens, driven by keys and clicks and read as text.

mod even;
mod learn;
mod methods;
mod past;
mod puzzles;
mod review;

use std::sync::Arc;
use std::time::{Duration, Instant};

use narabe_players::{Computer, ThinkLimits, TimeControl};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Rule, Side, Size, Variant, parse_moves};
use narabe_session::{FlowOptions, GameFlow, GameQuery, Setup, Storage, Table};
use narabe_store::Store;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;
use tempfile::TempDir;

use super::app::App;
use super::theme::Theme;

/// A person at a terminal.
struct User {
    app: App,
    terminal: Terminal<TestBackend>,
    home: TempDir,
}

fn setup(variant: Variant, opponent: &str, moves: &str) -> Setup {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    Setup::new(game, opponent.parse().unwrap())
}

fn largest() -> Variant {
    Variant::new(Rule::Freestyle, Size::new(26, 26).unwrap(), 5).unwrap()
}

impl User {
    fn new(setup: Option<Setup>, theme: Theme, limits: ThinkLimits) -> User {
        let home = TempDir::new().unwrap();
        let store = Arc::new(Store::at(home.path()));
        let flow = setup.map(|setup| GameFlow::new(Table::new(setup).unwrap(), store.clone()));
        let app = App::new(
            flow,
            store,
            Computer::default(),
            FlowOptions { limits, weights: None },
            theme,
        )
        .unwrap();
        User { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), home }
    }

    /// Without colour, so that the stones are letters.
    fn playing(setup: Setup) -> User {
        User::new(Some(setup), Theme::Mono, ThinkLimits::default())
    }

    fn at_menu() -> User {
        User::new(None, Theme::Mono, ThinkLimits::default())
    }

    fn screen(&mut self) -> String {
        let frame = self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap();
        let rows = frame.buffer.content.chunks(usize::from(frame.area.width).max(1));
        let text =
            |row: &[ratatui::buffer::Cell]| String::from_iter(row.iter().map(|c| c.symbol()));
        Vec::from_iter(rows.map(|row| text(row).trim_end().to_owned())).join("\n")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut User {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    fn waits_for(&mut self, text: &str) -> &mut User {
        let start = Instant::now();
        while !self.screen().contains(text) && start.elapsed() < Duration::from_secs(120) {
            self.app.tick(Duration::from_millis(100)).unwrap();
            std::thread::sleep(Duration::from_millis(2));
        }
        self.sees(text)
    }

    fn presses(&mut self, codes: &[KeyCode]) -> &mut User {
        codes.iter().for_each(|&code| self.app.handle(&Event::Key(code.into())));
        self
    }

    fn types(&mut self, text: &str) -> &mut User {
        let code = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        self.presses(&Vec::from_iter(text.chars().map(code)))
    }

    /// Where some text first is on the screen.
    fn finds(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let column = |line: &str| Some(line[..line.find(text)?].chars().count() as u16);
        (0..).zip(screen.lines()).find_map(|(y, line)| Some((column(line)?, y))).expect(text)
    }

    fn clicks(&mut self, (column, row): (u16, u16)) -> &mut User {
        let kind = MouseEventKind::Down(MouseButton::Left);
        let modifiers = KeyModifiers::NONE;
        self.app.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        self
    }

    fn resizes(&mut self, width: u16, height: u16) -> &mut User {
        self.terminal.backend_mut().resize(width, height);
        self
    }

    /// The game that was saved last.
    fn saved_table(&self) -> Option<Table> {
        let store = Store::at(self.home.path());
        Some(store.read_game(&store.list_games(GameQuery::ALL).unwrap().latest?).unwrap()?.table)
    }

    /// Its moves.
    fn saved(&self) -> String {
        narabe_rules::spaced(self.saved_table().unwrap().moves())
    }
}

#[test]
fn fifteen_by_fifteen_fits_80_by_24_with_its_panel_and_every_key() {
    let mut user = User::playing(setup(Variant::GOMOKU, "wintable", "h8 i9"));
    user.sees("a b c d e f g h i j k l m n o").sees("15 ┌─┬─").sees(" 1 └─┴─");
    user.presses(&[KeyCode::Up])
        .sees(" 9 ├─┼─┼─┼─┼─┼─┼─┼(O)┼─")
        .sees("Wintable")
        .sees("Your move.");
    for key in ["w why?", "t hint", "u undo", "s swap sides", "x edit", "r resign", "q quit"] {
        user.sees(key);
    }
}

#[test]
fn a_move_is_made_by_arrows_by_typing_or_by_mouse() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", ""));
    user.presses(&[KeyCode::Left, KeyCode::Down, KeyCode::Enter]).types("H10\n0 2\n");
    let corner = user.finds("┘");
    user.clicks(corner);
    assert_eq!(user.saved(), "g7 h10 c15 o1");
    user.clicks(corner).sees("o1 is occupied");
    let undo = user.finds("u undo");
    assert_eq!(user.clicks(undo).saved(), "g7 h10 c15");
}

#[test]
fn every_cell_of_tic_tac_toe_is_clicked_under_its_labels_at_any_size() {
    for (width, height) in [(80, 24), (60, 20), (30, 14), (14, 7)] {
        let mut user = User::playing(setup(Variant::TIC_TAC_TOE, "human", ""));
        user.resizes(width, height);
        for (letter, number) in [(" c", " 1"), (" a", " 3"), (" b", " 2")] {
            let screen = user.screen();
            let top = screen.lines().position(|line| line.trim_start().starts_with("a ")).unwrap();
            let x = screen.lines().nth(top).unwrap().find(letter).unwrap() + 1;
            let is_row = |line: &str| line.trim_start().starts_with(number.trim());
            user.clicks((x as u16, screen.lines().position(is_row).unwrap() as u16));
        }
        assert_eq!(user.saved(), "c1 a3 b2", "{width}x{height}");
    }
}

#[test]
fn a_game_is_lost_explained_and_played_again() {
    let mut user = User::playing(setup(Variant::TIC_TAC_TOE, "minimax:9", ""));
    user.types("a1\n").waits_for("Minimax plays b2.").types("w").sees("Why minimax chose b2");
    user.types("wa2\n").waits_for("Minimax plays a3.").types("b1\n");
    user.waits_for("Minimax wins with a3 b2 c1.").sees("wins 0, losses 1, draws 0");
    user.types("a").sees("Your move.").sees("losses 1");
}

#[test]
fn tic_tac_toe_says_who_black_is_and_its_help_names_a_point_that_it_has() {
    let mut user = User::playing(setup(Variant::TIC_TAC_TOE, "human", ""));
    user.sees("O is black").types("?").sees("b2, then Enter");
}

#[test]
fn a_forbidden_point_is_marked_and_refused_with_its_reason() {
    let renju = setup(Variant::usual(Rule::Renju), "wintable", "f8 a1 g8 a3 h6 a5 h7 a7");
    User::playing(renju).sees(" X X × ┼").types("h8\n").sees("h8 is forbidden: double three");
}

#[test]
fn a_key_ends_a_search_that_would_take_an_hour() {
    let limits = ThinkLimits { time: Some(Duration::from_secs(3600)), ..ThinkLimits::default() };
    let mut user =
        User::new(Some(setup(Variant::GOMOKU, "engine:10", "h8 i9 j6")), Theme::Mono, limits);
    user.waits_for("depth").presses(&[KeyCode::Left]).sees("Engine is thinking").sees("[");
    user.types(" ").waits_for("Engine plays");
}

#[test]
fn a_hint_puts_the_cursor_on_its_point() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", "e8 d8 f8 a1 g8 a3 h8"));
    user.types("t").waits_for("Hint: i8.").sees("[+]").types("\n");
    assert!(user.saved().ends_with("h8 i8"));
}

#[test]
fn the_computer_waits_while_the_board_is_edited_and_then_plays_from_it() {
    let mut user = User::playing(setup(Variant::GOMOKU, "wintable", "h8 a1"));
    user.types("x").presses(&[KeyCode::Tab]).types("b1\nc1\nd1\nh8\n");
    user.presses(&[KeyCode::Delete]).types("t");
    user.app.tick(Duration::from_secs(1000)).unwrap();
    assert!(!user.app.is_busy());
    user.types("x").waits_for("Wintable wins with a1 b1 c1 d1 e1.");
}

#[test]
fn resigning_is_asked_about_first() {
    let mut user = User::playing(setup(Variant::GOMOKU, "wintable", "h8 i9"));
    user.types("r").sees("Resign this game?").types("n").sees("Your move.");
    user.types("ry").sees("Wintable wins by resignation.");
}

#[test]
fn a_clock_counts_down_and_ends_the_game() {
    let mut setup = setup(Variant::GOMOKU, "wintable", "");
    setup.clock = Some(TimeControl::new(Duration::from_secs(90), Duration::ZERO));
    let mut user = User::playing(setup);
    user.app.tick(Duration::from_secs(1000)).unwrap();
    user.sees("1:30").types("h8\n").waits_for("Wintable plays");
    user.app.tick(Duration::from_secs(25)).unwrap();
    user.resizes(40, 12).sees("1:05 Your move.").app.tick(Duration::from_secs(65)).unwrap();
    user.sees("Wintable wins on time.");
}

#[test]
fn an_opening_rule_asks_for_choices_offers_and_the_one_to_keep() {
    let mut setup = setup(Variant::usual(Rule::Renju), "human", "");
    setup.opening = OpeningRule::Yamaguchi;
    let mut user = User::playing(setup);
    user.types("a1\n").sees("move 1 goes in the centre").types("h8\nh9\nj10\n").sees("how many");
    user.types("2\n").sees("1 swap to black").types("1g9\ni9\ng7\n").sees("Keep one").sees("[2]");
    user.sees("2 g7").types("2").sees("Player 1's move.");
    assert_eq!(user.saved(), "h8 h9 j10 g9 g7");
}

#[test]
fn the_largest_board_scrolls_to_the_cursor_and_its_last_columns_can_be_typed() {
    let mut user = User::playing(setup(largest(), "human", ""));
    user.sees("▲").sees("▼").types("u26\n").sees("26 ┌─").types("q1\n").sees(" 1 └─");
    assert_eq!(user.types("u\n").saved(), "u26");
}

#[test]
fn every_screen_is_drawn_at_any_size_and_the_cursor_stays_in_view() {
    for variant in [Variant::TIC_TAC_TOE, Variant::GOMOKU, largest()] {
        let mut user = User::playing(setup(variant, "wintable", "a1"));
        user.waits_for("Your move.").presses(&[KeyCode::Up]);
        for mode in ["", "w", "?", "?x", "x"] {
            user.types(mode);
            for width in [0, 1, 5, 12, 37, 61, 80, 200] {
                for height in [0, 1, 3, 7, 22, 60] {
                    let screen = user.resizes(width, height).screen();
                    let must_show = mode.is_empty() && width >= 12 && height >= 7;
                    assert!(!must_show || screen.contains('['), "{width}x{height}\n{screen}");
                }
            }
        }
    }
    let mut user = User::at_menu();
    (0..12).for_each(|side| _ = user.resizes(3 * side, side).screen());
}

#[test]
fn a_screen_too_small_says_so_and_takes_no_click_until_it_grows() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", ""));
    let corner = user.types("h8\n").finds("┘");
    user.resizes(10, 3).sees("Too small.\nEnlarge,\nor Ctrl-C.").clicks(corner);
    assert_eq!(user.saved(), "h8");
    user.resizes(80, 24).sees("Player 2's move.").clicks(corner);
    assert_eq!(user.saved(), "h8 o1");
}

#[test]
fn without_colour_no_cell_has_any() {
    for (theme, has_colour) in [(Theme::Colour, true), (Theme::Mono, false)] {
        let setup = setup(Variant::GOMOKU, "experience:2", "h8");
        let mut user = User::new(Some(setup), theme, ThinkLimits::default());
        user.waits_for("Your move.").types("w").sees("Why experience chose");
        let cells = &user.terminal.backend().buffer().content;
        let is_coloured =
            cells.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset));
        assert_eq!(is_coloured, has_colour);
    }
}

#[test]
fn the_menu_starts_the_chosen_game_and_offers_to_resume_it() {
    use KeyCode::{Down, Esc, Left, Right};
    let mut user = User::at_menu();
    user.presses(&[Left, Down, Right]).sees("tic-tac-toe").sees("minimax");
    user.types("0").sees("minimax has levels (IQ) 1 to 9, not 0").types("3").sees("3: makes forks");
    user.presses(&[Down, Right]).types("\n").waits_for("Minimax plays").sees("Minimax IQ 3");
    assert!(user.saved_table().is_none(), "the person has not acted yet");
    user.types("a2\n").waits_for("Minimax plays");
    let resume = user.presses(&[Esc]).sees("tictactoe, minimax IQ 3, 3 moves").finds("Resume");
    let table = user.saved_table().unwrap();
    user.clicks(resume).sees("Your move.").types("w");
    user.sees(&format!("Why minimax chose {}", table.moves()[2]));
    assert_eq!(table.setup().host_side, Side::White);
}

#[test]
fn the_menu_opens_with_the_settings_that_the_first_release_stored() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/0.1/games");
    for (name, settings) in [
        ("omok-engine-clocks.sgf", ["omok", "3: casual", "white", "3m+2s"]),
        ("renju-yamaguchi-clocks.sgf", ["renju", "human", "Yamaguchi", "10m+5s"]),
    ] {
        let mut user = User::at_menu();
        let store = Store::at(user.home.path());
        std::fs::create_dir(store.games_folder().unwrap()).unwrap();
        std::fs::copy(format!("{stored}/{name}"), store.games_folder().unwrap().join(name))
            .unwrap();
        user.app = App::new(
            None,
            Arc::new(store),
            Computer::default(),
            FlowOptions::default(),
            Theme::Mono,
        )
        .unwrap();
        settings.iter().for_each(|value| _ = user.sees(&format!("‹ {value:^20} ›")));
    }
}

#[test]
fn a_disk_that_refuses_is_told_and_play_goes_on() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", ""));
    std::fs::write(user.home.path().join("games"), "").unwrap();
    user.types("h8\ni9\n").sees("This game is not being saved.").sees("h8   i9");
    assert!(user.app.warnings()[0].starts_with("cannot save the game in"));
}

#[test]
fn an_unsaved_game_outlasts_the_menu_and_is_saved_or_printed_on_leaving() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", ""));
    let in_the_way = user.home.path().join("games");
    std::fs::write(&in_the_way, "").unwrap();
    user.types("h8\ni9\n").presses(&[KeyCode::Esc]).sees("New game");
    assert!(user.app.leave().ends_with(";B[hh];W[ig])\n"));
    std::fs::remove_file(in_the_way).unwrap();
    assert_eq!((user.app.leave().as_str(), user.saved().as_str()), ("", "h8 i9"));
}

#[test]
fn resuming_is_promised_only_where_there_is_a_game_to_resume() {
    let mut user = User::playing(setup(Variant::GOMOKU, "human", ""));
    assert!(user.types("h8\n").app.leave().contains("--resume"));
    assert_eq!(user.types("u").app.leave(), "");
}

#[test]
fn ctrl_c_quits_and_the_release_of_a_key_does_nothing() {
    let mut user = User::at_menu();
    let release = KeyEvent::new_with_kind(KeyCode::Esc, KeyModifiers::NONE, KeyEventKind::Release);
    user.app.handle(&Event::Key(release));
    assert!(!user.app.is_done());
    user.app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
    assert!(user.app.is_done());
}
