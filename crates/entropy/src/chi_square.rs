//! Pearson's chi-square test and Holm's correction.

/// The statistic of `counts` against cell weights. A count in a cell of weight 0 makes it infinite.
pub(crate) fn statistic(counts: &[u64], weights: &[f64]) -> f64 {
    let scale = counts.iter().sum::<u64>() as f64 / weights.iter().sum::<f64>();
    let cells = counts.iter().zip(weights).filter(|&(&count, &weight)| count > 0 || weight > 0.0);
    cells.map(|(&count, weight)| (count as f64 - weight * scale).powi(2) / (weight * scale)).sum()
}

/// The chance that a fair source gives at least this statistic: 1 - P(freedom / 2, statistic / 2).
pub(crate) fn p_value(statistic: f64, freedom: usize) -> f64 {
    let (a, x) = (freedom as f64 / 2.0, statistic / 2.0);
    if x <= 0.0 {
        return 1.0;
    }
    // This far out the chance is below what the sum can resolve.
    if x > a + 12.0 * a.sqrt() + 40.0 {
        return 0.0;
    }
    // `a` is whole or half, so Gamma(a + 1) is a plain product.
    let ln_root = if freedom % 2 == 1 { std::f64::consts::PI.ln() / 2.0 } else { 0.0 };
    let ln_gamma = ln_root + (0..freedom.div_ceil(2)).map(|step| (a - step as f64).ln()).sum::<f64>();
    let (mut term, mut sum, mut n) = (1.0, 1.0, a);
    while term > sum * 1e-17 {
        n += 1.0;
        term *= x / n;
        sum += term;
    }
    (1.0 - (a * x.ln() - x - ln_gamma).exp() * sum).clamp(0.0, 1.0)
}

/// Holm's adjusted p-values. Rejecting those below a level keeps the chance of any false alarm below it.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, &test) in order.iter().enumerate() {
        highest = highest.max(p_values[test] * (p_values.len() - rank) as f64).min(1.0);
        adjusted[test] = highest;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_match_the_printed_tables() {
        for (statistic, freedom, p) in
            [(6.635, 1, 0.01), (5.991, 2, 0.05), (15.086, 5, 0.01), (29.588, 10, 0.001), (135.807, 100, 0.01)]
        {
            assert!((p_value(statistic, freedom) / p - 1.0).abs() < 1e-3, "{statistic} with {freedom}");
        }
        assert_eq!(p_value(f64::INFINITY, 3), 0.0);
    }

    #[test]
    fn holm_steps_down_and_stays_in_order() {
        assert_eq!(holm(&[0.25, 0.0625, 0.078125, 0.75]), [0.5, 0.25, 0.25, 0.75]);
    }
}
