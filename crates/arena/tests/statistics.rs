//! Elo and SPRT, against published figures and against their own promises.
//!
//! The published figures are the expected values in the tests of fastchess,
//! <https://github.com/Disservin/fastchess>: `app/tests/elo_test.cpp` at commit 6faa96f and
//! `app/tests/sprt_test.cpp` at commit 8fdb0dd. It counts the two kinds of one-point pair apart.

use narabe_arena::{Hypothesis, Pentanomial, Sprt};

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}

fn sprt(elo0: f64, elo1: f64) -> Sprt {
    Sprt::new(elo0, elo1, 0.05, 0.05).unwrap()
}

#[test]
fn elo_and_its_margin_are_as_published() {
    for (pairs, value, margin, superiority) in [
        ([34, 54, 31 + 32, 64, 75], 55.58, 27.65, Some(1.0)),
        ([332, 433, 457 + 41, 333, 334], -8.64, 10.33, Some(0.0505)),
        ([7895, 8757, 5485 + 200, 568, 9999], -21.04, 2.95, None),
    ] {
        let elo = Pentanomial(pairs).elo().unwrap();
        assert_near(elo.value, value, 0.005);
        assert_near(elo.margin.unwrap(), margin, 0.005);
        if let Some(superiority) = superiority {
            assert_near(Pentanomial(pairs).superiority().unwrap(), superiority, 0.00005);
        }
    }
}

#[test]
fn the_likelihood_ratio_is_as_published() {
    assert_near(
        sprt(0.5, 2.5).llr(Pentanomial([223, 9863, 20279 + 1000, 10037, 246])),
        -3.07,
        0.005,
    );
    assert_near(
        sprt(0.0, 2.0).llr(Pentanomial([871, 26175, 55003 + 980, 26678, 821])),
        -4.98,
        0.005,
    );
}

#[test]
fn unequal_error_rates_give_walds_bounds() {
    let (lower, upper) = Sprt::new(0.0, 5.0, 0.05, 0.1).unwrap().bounds();
    assert_near(lower, (2.0f64 / 19.0).ln(), 1e-12);
    assert_near(upper, 18f64.ln(), 1e-12);
}

#[test]
fn a_few_like_pairs_decide_nothing() {
    for pairs in [[0; 5], [0, 0, 0, 0, 5], [0, 0, 9, 0, 0], [3, 0, 0, 0, 0], [0, 0, 1, 0, 3]] {
        assert_near(sprt(0.0, 10.0).llr(Pentanomial(pairs)), 0.0, 0.3);
        assert_eq!(Pentanomial(pairs).elo().and_then(|elo| elo.margin), None);
        assert_eq!(Pentanomial(pairs).superiority(), None);
    }
}

#[test]
fn the_test_errs_about_as_often_as_it_says() {
    let test = sprt(0.0, 120.0);
    let mut random = fastrand::Rng::with_seed(1);
    for (elo, wrong) in [(0.0, Hypothesis::H1), (120.0, Hypothesis::H0)] {
        let chance = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        let mut verdict = || {
            let mut pairs = Pentanomial::default();
            loop {
                pairs.0[2 * (0..2).filter(|_| random.f64() < chance).count()] += 1;
                if let Some(verdict) = test.verdict(pairs) {
                    return verdict;
                }
            }
        };
        // One in 20 is 25, and overshooting a bound makes it a little fewer.
        let errors = (0..500).filter(|_| verdict() == wrong).count();
        assert!((8..=38).contains(&errors), "{errors} errors at {elo} Elo");
    }
}
