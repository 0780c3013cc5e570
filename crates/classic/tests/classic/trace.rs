use std::cell::Cell;

use narabe_classic::minimax::{
    Bound, Frame, Progress, Pruning, Trace, TraceError, think, think_without_pruning,
};
use narabe_rules::spaced;

use super::*;

const PRUNINGS: [Pruning; 3] = [Pruning::None, Pruning::AlphaBeta, Pruning::Full];

fn trace(position: &Position, iq: u32, pruning: Pruning) -> Trace {
    Trace::record(position, level(iq), pruning, &[], &never).unwrap()
}

fn frames(trace: &Trace) -> Vec<Frame> {
    (0..=trace.last_step()).map(|step| trace.frame(step)).collect()
}

#[test]
fn tic_tac_toe_has_the_known_counts() {
    let empty = Position::new(Variant::TIC_TAC_TOE);
    let nodes = |iq| think_without_pruning(&empty, level(iq), &|| true).nodes;
    assert_eq!([1, 2, 9].map(nodes), [1 + 9, 1 + 9 + 72, 549_946]);

    let pruned = trace(&empty, 9, Pruning::AlphaBeta);
    assert_eq!((pruned.report().nodes, pruned.plain_nodes()), (20_866, Some(549_946)));
    let end = pruned.frame(u32::MAX);
    assert_eq!((end.visited, end.saved), (20_866, Some(549_946 - 20_866)));
    assert_eq!(
        pruned.outline(600).len(),
        pruned.outline(10_000).iter().filter(|it| it.ply <= 3).count()
    );
}

#[test]
fn pruning_changes_nothing_but_the_count_and_watching_changes_nothing() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let variant = any_variant(&mut rng, 5);
        let position = any_position(&mut rng, variant, 25);
        let iq = rng.u32(1..=if position.empty_points().count() <= 7 { 9 } else { 3 });
        let pruned = think(&position, level(iq), &never);
        let mut plain = think_without_pruning(&position, level(iq), &never);
        if pruned.best.is_none() {
            continue;
        }
        assert_eq!(trace(&position, iq, Pruning::Full).report(), &pruned);
        assert_eq!(trace(&position, iq, Pruning::None).report(), &plain);
        let alone = trace(&position, iq, Pruning::AlphaBeta);
        assert_eq!((&alone.report().line, alone.report().score), (&plain.line, plain.score));
        assert_eq!(alone.plain_nodes().map(u64::from), Some(plain.nodes));
        assert!(pruned.nodes <= plain.nodes);
        plain.nodes = pruned.nodes;
        assert_eq!(plain, pruned, "{position:?}");
    }
}

/// Each value is checked against the plain search's, and each jump against the steps between.
#[test]
fn every_frame_tells_the_truth() {
    let mut rng = Rng::with_seed(3);
    let mut cuts = 0;
    for case in 0..40 {
        let variant = if case % 2 == 0 { Variant::TIC_TAC_TOE } else { any_variant(&mut rng, 6) };
        let position = any_position(&mut rng, variant, 20);
        let mut only = Vec::from_iter(position.legal_points());
        rng.shuffle(&mut only);
        only.truncate(5);
        let iq = level(rng.u32(2..=5));
        let record = |pruning| Trace::record(&position, iq, pruning, &only, &never);
        let Ok(plain) = record(Pruning::None) else { continue };
        let truths = frames(&plain);
        let truth = |frame: &Frame| {
            let twin = truths.iter().find(|it| it.ending.is_some() && it.path().eq(frame.path()));
            twin.unwrap().current().value.unwrap().value
        };
        for pruning in PRUNINGS {
            let trace = record(pruning).unwrap();
            let frames = frames(&trace);
            let is_cut = |it: &&Frame| it.ending.is_some_and(|ending| ending.is_cut());
            for (at, frame) in frames.iter().enumerate() {
                let (here, later) = (frame.current(), &frames[at + 1..]);
                assert!(frame.path().all(|turn| only.contains(&turn.point().unwrap())));
                assert_eq!(frame.jumps.next_cut, later.iter().find(is_cut).map(|it| it.step));
                assert!(
                    later.iter().all(|it| it.visited >= frame.visited && it.saved >= frame.saved)
                );
                if frame.ending.is_none() {
                    let over = &frames[frame.jumps.over.unwrap() as usize];
                    assert!(over.path().eq(frame.path()) && over.ending.is_some());
                    assert_eq!(over.jumps.back_over, Some(frame.step));
                    continue;
                }
                let shown = here.value.unwrap();
                let is_true = match shown.bound {
                    Bound::Exact => truth(frame) == shown.value,
                    Bound::AtLeast => truth(frame) >= shown.value,
                    Bound::AtMost => truth(frame) <= shown.value,
                };
                assert!(is_true, "{pruning:?} {shown} after {} {position:?}", spaced(frame.path()));
                if pruning == Pruning::AlphaBeta {
                    let has_cut = here.children.iter().any(|it| it.progress == Progress::Cut);
                    assert_eq!(has_cut, is_cut(&frame));
                    assert!(!has_cut || here.alpha.unwrap() >= here.beta.unwrap());
                    cuts += usize::from(has_cut);
                }
            }
            let end = frames.last().unwrap();
            assert_eq!(u64::from(end.visited + end.saved.unwrap()), plain.report().nodes);
        }
    }
    assert!(cuts > 50, "{cuts}");
}

#[test]
fn a_search_that_is_too_large_is_refused_with_the_iq_that_fits() {
    let empty = Position::new(variant(Rule::Freestyle, 4, 4, 4));
    let refusal =
        |only: &str| Trace::record(&empty, Level::MAX, Pruning::None, &points(only), &never).err();
    assert_eq!(refusal(""), Some(TraceError::TooLarge(5)));
    assert_eq!(refusal("a1 e5"), Some(TraceError::NotEmpty(point("e5"))));
}

#[test]
fn the_plain_recursion_stops_when_told_to_on_any_board_but_the_smallest() {
    for position in
        [Position::new(variant(Rule::Freestyle, 4, 4, 4)), set_up(Variant::GOMOKU, "h8", "")]
    {
        let asked = Cell::new(0);
        let report =
            think_without_pruning(&position, Level::MAX, &|| asked.replace(asked.get() + 1) >= 100);
        assert!(report.cut_short && report.depth == 2, "{report:?}");
    }
}
