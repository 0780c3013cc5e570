//! A match's results as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use narabe_arena::{
    Elo, Encounter, EntrantLimits, Hypothesis, MatchStart, Pentanomial, Results, Sprt, Standings,
    Termination, TournamentFormat, Winner,
};
use narabe_players::Tally;
use narabe_rules::opening::OpeningRule;
use ratatui::text::Span;

pub(super) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let plan = standings.plan();
    let start = match &plan.start {
        MatchStart::Rule(OpeningRule::Free) => "the empty board".to_owned(),
        MatchStart::Rule(rule) => format!("the {rule} opening"),
        MatchStart::Book(book) => format!("a book of {}", book.openings().len()),
        _ => "balanced openings".to_owned(),
    };
    writeln!(out, "{} of {}, from {start}\n", games(standings.games().len()), plan.variant)?;
    match standings.encounters() {
        [encounter] => write_head_to_head(out, standings, encounter)?,
        _ if plan.format == TournamentFormat::Gauntlet => {
            write_gauntlet(out, standings)?;
            writeln!(out)?;
            write_cross_table(out, standings)?;
        }
        _ => write_cross_table(out, standings)?,
    }
    writeln!(out)?;
    write_usage(out, standings)?;
    writeln!(out)?;
    write_endings(out, standings)
}

pub(super) fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

/// `+12 -7 =1`.
pub(super) fn record(tally: Tally) -> String {
    format!("+{} -{} ={}", tally.wins, tally.losses, tally.draws)
}

pub(super) fn elo(elo: Elo) -> String {
    let margin = elo.margin.map_or("?".to_owned(), |margin| format!("{margin:.1}"));
    format!("{:+.1} +/- {margin}", elo.value)
}

pub(super) fn llr(sprt: Sprt, pairs: Pentanomial) -> String {
    let (lower, upper) = sprt.bounds();
    format!("LLR {:.2} ({lower:.2}, {upper:.2})", sprt.llr(pairs))
}

fn percent(share: Option<f64>) -> String {
    or_dash(share.map(|share| format!("{:.1}%", 100.0 * share)))
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

/// A line of a table of the first player's results.
fn results_row(title: &str, Results { tally, pairs, .. }: Results) -> Vec<String> {
    vec![
        title.to_owned(),
        record(tally),
        percent(tally.score()),
        or_dash(pairs.elo().map(elo)),
        percent(pairs.superiority()),
        format!("{:?}", pairs.0),
    ]
}

fn results_heads(title: &str) -> Vec<String> {
    heads(&[title, "games", "score", "Elo (95%)", "LOS", "pairs 0 to 2"])
}

/// The first player against each of its opponents.
fn write_gauntlet(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let entrants = &standings.plan().entrants;
    let mut rows = vec![results_heads(&format!("{} against", entrants[0].name))];
    for encounter in standings.encounters() {
        rows.push(results_row(&entrants[encounter.players[1]].name, encounter.all));
        if encounter.clean.tally != encounter.all.tally {
            rows.push(results_row("  without forfeits", encounter.clean));
        }
    }
    write_table(out, 1, &rows)
}

fn write_head_to_head(
    out: &mut impl Write,
    standings: &Standings,
    encounter: &Encounter,
) -> io::Result<()> {
    let plan = standings.plan();
    let [first, second] = encounter.players.map(|player| &plan.entrants[player].name);
    let mut rows = vec![results_heads(&format!("{first} against {second}"))];
    rows.push(results_row("all games", encounter.all));
    if encounter.clean.tally != encounter.all.tally {
        rows.push(results_row("without forfeits", encounter.clean));
    }
    write_table(out, 1, &rows)?;
    let Some(sprt) = plan.sprt else { return Ok(()) };
    let verdict = match standings.verdict() {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None => "undecided",
    };
    writeln!(
        out,
        "SPRT [{}, {}]: {}, {verdict}",
        sprt.elo0,
        sprt.elo1,
        llr(sprt, encounter.all.pairs)
    )
}

fn write_cross_table(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let ratings = standings.ratings();
    let entrants = &standings.plan().entrants;
    let mut order: Vec<usize> = (0..entrants.len()).collect();
    order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));
    let between = |player: usize, other: usize| {
        standings.encounters().iter().find_map(|met| match met.players {
            players if players == [player, other] => Some(met.all.tally),
            players if players == [other, player] => Some(met.all.tally.reversed()),
            _ => None,
        })
    };
    let mut rows = vec![heads(&["", "player", "Elo (95%)", "games", "score", "no forfeits"])];
    rows[0].extend((1..=order.len()).map(|rank| rank.to_string()));
    for (rank, &player) in (1..).zip(&order) {
        let performance = &standings.players()[player];
        let mut row = vec![
            format!("{rank}"),
            entrants[player].name.clone(),
            elo(ratings[player]),
            record(performance.tally),
            percent(performance.tally.score()),
            percent(performance.clean.score()),
        ];
        let points = |tally: Tally| format!("{}/{}", tally.points(), tally.games());
        row.extend(order.iter().map(|&other| between(player, other).map_or(".".into(), points)));
        rows.push(row);
    }
    if standings.players().iter().all(|player| player.forfeits.is_empty()) {
        rows.iter_mut().for_each(|row| drop(row.remove(5)));
    }
    write_table(out, 2, &rows)
}

fn write_usage(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let titles = ["player", "limits", "mean", "longest", "late", "nodes/s", "depth", "forfeits"];
    let mut rows = vec![heads(&titles)];
    for (entrant, player) in standings.plan().entrants.iter().zip(standings.players()) {
        let usage = player.usage;
        rows.push(vec![
            entrant.name.clone(),
            limits(&entrant.limits),
            format!("{:.0} ms", usage.total_ms / usage.moves.max(1) as f64),
            format!("{:.0} ms", usage.longest_ms),
            usage.late_moves.to_string(),
            or_dash(usage.nodes_per_second().map(|speed| format!("{speed:.0}"))),
            or_dash(usage.depth().map(|depth| format!("{depth:.1}"))),
            if player.forfeits.is_empty() { "0".to_owned() } else { counted(&player.forfeits) },
        ]);
    }
    write_table(out, 2, &rows)
}

fn limits(limits: &EntrantLimits) -> String {
    let increment = Some(limits.increment).filter(|increment| !increment.is_zero());
    let increment = increment.map_or(String::new(), |increment| format!("+{increment:?}"));
    let parts = [
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.clock.map(|clock| format!("{clock:?}{increment}/game")),
        (limits.clock != Some(limits.turn())).then(|| format!("{:?}/move", limits.turn())),
        Some(format!("tolerance {:?}", limits.tolerance)),
        (limits.threads > 1).then(|| format!("{} threads", limits.threads)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

fn write_endings(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let played = standings.games();
    let mut endings = BTreeMap::new();
    played.iter().for_each(|game| *endings.entry(game.reason).or_default() += 1);
    let [black, white, drawn] = [Winner::Black, Winner::White, Winner::Nobody]
        .map(|result| played.iter().filter(|game| game.result == result).count());
    writeln!(out, "black won {black}, white won {white}, drawn {drawn}")?;
    writeln!(out, "endings: {}", counted(&endings))?;
    match standings.repeats() {
        0 => Ok(()),
        repeats => writeln!(
            out,
            "{} repeated an earlier one, so the error bars are too narrow: use more openings, such as --openings balanced",
            games(repeats)
        ),
    }
}

fn counted(reasons: &BTreeMap<Termination, u64>) -> String {
    Vec::from_iter(reasons.iter().map(|(reason, count)| format!("{reason} {count}"))).join(", ")
}

fn heads(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

/// The first `words` columns are set to the left, and the others to the right.
fn write_table(out: &mut impl Write, words: usize, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |cell: &String| Span::raw(cell).width();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widths[column] - width(cell));
            if column < words { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        writeln!(out, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
    }
    Ok(())
}
