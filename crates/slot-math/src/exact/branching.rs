//! The distribution of a round with free games, from its generating function.
//!
//! With `A_n(z)` the generating function of a spin's win on the outcomes that award `n` spins, a free spin and its
//! descendants have `T(z) = sum of A_n(z) T(z)^n`. That is solved at each point of a circle, and a Fourier transform
//! gives back the chances. Everything is kept as `1 - T`, and as chances of exceeding a win, so that rounding errors
//! are relative to the tail and not to the chance of winning nothing.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use rayon::prelude::*;
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

/// Wins beyond the transform's length wrap around, so each win is damped more than the last. Undoing that magnifies
/// rounding errors: by at most this much at the horizon.
const MAX_MAGNIFICATION: f64 = 3e4;
/// More damping than this over the whole length would gain nothing.
const FULL_DAMPING: f64 = 1e-17;
/// Up to this length, a transform is cheap enough to be made longer than it must, which needs less magnification.
const CHEAP_LENGTH: usize = 1 << 14;
const MAX_NEWTON_STEPS: usize = 200;

/// For each number of spins awarded, the chance of each win from 0 to the horizon, in units.
pub type ChancesByAward = BTreeMap<u32, Vec<f64>>;

/// One award of a spin: its chance, and the transform of the chances of exceeding each win.
struct Award {
    spins: u32,
    chance: f64,
    exceeding: Vec<Complex64>,
}

/// `1 - (1 - u)^n`, without the cancellation.
fn any_of(u: Complex64, mut n: u32) -> Complex64 {
    let (mut result, mut power) = (Complex64::ZERO, u);
    while n > 0 {
        if n & 1 == 1 {
            result = result + power - result * power;
        }
        power = power + power - power * power;
        n >>= 1;
    }
    result
}

/// `1 -` the generating function of a spin whose children each have `1 - u`, and its derivative by `u`.
fn of_spin(awards: &[Award], point: usize, one_minus_z: Complex64, u: Complex64) -> (Complex64, Complex64) {
    let (mut value, mut slope) = (Complex64::ZERO, Complex64::ZERO);
    for award in awards {
        let own = one_minus_z * award.exceeding[point];
        value += own;
        if award.spins > 0 {
            let all_but_one = any_of(u, award.spins - 1);
            value += (award.chance - own) * (all_but_one + u - all_but_one * u);
            slope += (award.chance - own) * f64::from(award.spins) * (1.0 - all_but_one);
        }
    }
    (value, slope)
}

/// The chance that a round wins more than 0, 1, 2… units, up to `horizon` less one.
pub fn exceeding(paid: ChancesByAward, free: ChancesByAward, horizon: usize) -> Vec<f64> {
    let length = (2 * horizon).max((16 * horizon).min(CHEAP_LENGTH)).next_power_of_two();
    let log_radius = (-MAX_MAGNIFICATION.ln() / horizon as f64).max(FULL_DAMPING.ln() / length as f64);
    let damping: Vec<f64> = (0..horizon).map(|win| (log_radius * win as f64).exp()).collect();
    let fourier = FftPlanner::new().plan_fft_forward(length);
    let transform = |(spins, chances): (u32, Vec<f64>)| {
        let mut exceeding = vec![Complex64::ZERO; length];
        let mut above = 0.0;
        for win in (0..chances.len() - 1).rev() {
            above += chances[win + 1];
            exceeding[win] = (above * damping[win]).into();
        }
        fourier.process(&mut exceeding);
        exceeding.truncate(length / 2 + 1);
        exceeding.shrink_to_fit();
        Award { spins, chance: above + chances[0], exceeding }
    };
    let [paid, free]: [Vec<Award>; 2] =
        [paid, free].map(|awards| awards.into_iter().map(transform).collect());

    let radius = log_radius.exp();
    let at_point = |point: usize| {
        let angle = TAU * point as f64 / length as f64;
        let one_minus_z = Complex64::new(
            -log_radius.exp_m1() + 2.0 * radius * (angle / 2.0).sin().powi(2),
            radius * angle.sin(),
        );
        // From 1, where T is 0, Newton's method finds the root inside the unit circle.
        let mut u = Complex64::ONE;
        for _ in 0..MAX_NEWTON_STEPS {
            let (value, slope) = of_spin(&free, point, one_minus_z, u);
            let step = (u - value) / (1.0 - slope);
            u -= step;
            if step.norm_sqr() <= 1e-22 * u.norm_sqr() {
                break;
            }
        }
        of_spin(&paid, point, one_minus_z, u).0 / one_minus_z
    };
    let half: Vec<Complex64> = (0..length / 2 + 1).into_par_iter().with_min_len(1024).map(at_point).collect();

    // The chances are real, so the forward transform of the conjugates inverts it.
    let mut values: Vec<Complex64> =
        half.iter().map(Complex64::conj).chain(half[1..length / 2].iter().rev().copied()).collect();
    fourier.process(&mut values);
    values.iter().zip(&damping).map(|(value, damping)| value.re / length as f64 / damping).collect()
}
